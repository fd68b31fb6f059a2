//! Python's static types: what they are, how they are written, inferred, converted and stored.

mod annotations;
mod coercion;
mod inference;
mod named_tuples;
mod numbers;
mod representation;
mod types;
mod unions;

pub use inference::{Inference, Site, Slot};
pub use named_tuples::{ORIGIN, named_lengths};
pub use numbers::Floats;
pub use representation::Representations;
pub use types::{Rows, Ty};
