//! Seeded tests: generated programs behave as under fpc, and damaged ones never crash the compiler.
//! `WAGER_SEEDS=100..5000` runs other and more seeds. A failure keeps its folder.

mod comparison;
#[path = "../programs/process.rs"]
mod process;
mod program;
mod random;
mod seeds;

// The generators, each with its test.
mod aliasing;
mod c_convention;
mod checks;
mod currency;
mod declarations;
mod expressions;
mod literals;
mod mutation;
mod overloads;
mod python;
mod text_io;
mod units;
