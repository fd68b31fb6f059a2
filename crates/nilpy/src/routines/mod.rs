//! The bodies of functions: their variables, what is known at each point, closures and generators.

mod bodies;
mod closures;
mod flow;
mod frame;
mod generators;
mod moves;
mod nested;
mod scan;
mod variables;
mod yields;

pub use flow::{Flow, path_of};
pub use frame::{Frame, Loop};
pub use scan::{Scan, assigned_attributes, contains_yield};
