//! Where the languages meet: Pascal's declarations as Python sees them, and the reverse.

mod calls;
mod exports;
mod members;
mod traps;
mod values;
