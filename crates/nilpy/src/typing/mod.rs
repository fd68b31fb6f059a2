//! Python's static types: what they are, how they are written, inferred, converted and stored.

mod annotations;
mod coercion;
mod inference;
mod representation;
mod types;

pub use inference::{Inference, Slot};
pub use representation::Representations;
pub use types::{Rows, Ty};
