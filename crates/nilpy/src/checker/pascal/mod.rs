//! Python's use of what Pascal declares.

mod calls;
mod members;
mod references;
mod traps;
