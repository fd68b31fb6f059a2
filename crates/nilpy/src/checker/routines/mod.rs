//! The bodies of functions: their variables, what is known at each point, closures and generators.

mod blocks;
mod bodies;
mod closures;
mod generators;
mod globals;
mod narrowing;
mod nested;
mod shadowing;
mod shapes;
mod variables;
mod yields;
