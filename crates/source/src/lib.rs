//! Files, spans, names and diagnostics as data. This crate knows no language and does no I/O.
//! Every table in it is shared between threads and grows through `&self`.

mod diagnostic;
mod files;
pub mod index;
mod names;

pub use diagnostic::{Diagnostic, Diagnostics, Label, Remedy, Severity};
pub use files::{FileId, Sources, Span, without_utf16};
pub use names::{Name, Names};
