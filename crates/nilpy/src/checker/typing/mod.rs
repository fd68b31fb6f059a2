//! Inferring the types of values, and converting between them.

mod coercion;
mod inference;
mod named_tuples;
mod numbers;
mod unification;
mod unions;
