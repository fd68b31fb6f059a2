//! A build that remembers gives what a clean one gives, and redoes only what an edit touched.

mod edits;
mod project;
#[allow(dead_code)]
#[path = "../generated/random.rs"]
mod random;
mod resident;
mod watching;
#[allow(dead_code)]
#[path = "../tool/workshop.rs"]
mod workshop;
