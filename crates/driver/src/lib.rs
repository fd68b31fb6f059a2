//! Unit search, scheduling, the cache and linking: all of a compilation's file and process I/O.
//!
//! Describe what is wanted in a [`Job`], and give it to [`compile`]. A [`Compiler`] remembers its
//! work for the next job, and [`resident`] keeps one running between commands. An editor asks
//! an [`analysis::Analysis`] instead.

pub mod analysis;
pub mod backend;
mod caller;
mod choices;
mod compilation;
mod compiler;
mod disk;
mod facts;
mod fault;
pub mod flags;
pub mod flashing;
mod job;
mod link_faults;
mod message_filter;
mod messages;
mod outcome;
mod output;
mod pieces;
mod progress;
mod project;
mod python;
mod reachability;
pub mod resident;
mod resources;
mod search;
mod stamp;
pub mod stand_in;
mod unit_flags;
mod watch;

pub use caller::Caller;
pub use choices::Choices;
pub use compiler::{Compiler, STACK_SIZE, compile, compiler_threads};
pub use fault::Fault;
pub use job::{Goal, Job, UnitSettings, unit_name, with_source_extension};
pub use messages::MessageFormat;
pub use outcome::Outcome;
pub use progress::Progress;
pub use project::is_project;
pub use search::{Widgetset, is_library_unit, is_python};
pub use watch::Watch;
