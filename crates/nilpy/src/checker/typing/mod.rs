//! Inferring the types of values, and converting between them.

mod coercion;
mod downcasts;
mod failures;
mod named_tuples;
mod numbers;
mod raising;
mod unification;
mod widening;

pub use failures::Failure;
