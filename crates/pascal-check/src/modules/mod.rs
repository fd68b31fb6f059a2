//! Modules.

mod loader;

pub use loader::*;
