//! Unit search, scheduling, the cache and linking: all of a compilation's file and process I/O.
//!
//! Describe what is wanted in a [`Job`], and [`compile`] it.

pub mod backend;
mod choices;
mod compilation;
mod facts;
mod fault;
pub mod flags;
pub mod flashing;
mod job;
mod link_faults;
mod message_filter;
mod messages;
mod output;
mod progress;
mod project;
mod python;
mod reachability;
mod resources;
mod search;
pub mod stand_in;

pub use choices::Choices;
pub use compilation::{Outcome, compile};
pub use fault::Fault;
pub use job::{Goal, Job, UnitSettings, unit_name, with_source_extension};
pub use messages::MessageFormat;
pub use progress::Progress;
pub use project::is_project;
pub use search::{Widgetset, is_library_unit};
