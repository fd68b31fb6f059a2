//! Unit search, scheduling, the cache and linking: all of a compilation's file and process I/O.
//!
//! Describe what is wanted in a [`Job`], and [`compile`] it.

pub mod backend;
mod compilation;
mod facts;
pub mod flags;
mod job;
mod message_filter;
mod messages;
mod progress;
mod project;
mod python;
mod reachability;
mod resources;
mod search;

pub use compilation::{Outcome, compile};
pub use job::{Goal, Job, UnitSettings, with_source_extension};
pub use messages::MessageFormat;
pub use progress::Progress;
pub use project::{ProjectChoices, open_project};
