//! A process that keeps a [`crate::Compiler`] between commands.
//!
//! A command describes its job itself, runs a project's commands itself and prints the messages
//! itself. It only sends the job over a socket, as a line of JSON, and reads lines back. Whatever
//! goes wrong with that, it carries out the job on its own: the resident process only saves time.

mod client;
mod place;
mod server;

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use client::ask;
pub use server::serve;

use crate::Outcome;

/// The command line's word for [`serve`].
pub const COMMAND: &str = "resident";

/// How often the resident process reports on a job, and how long each side waits for the other.
const PULSE: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Serialize, Deserialize)]
struct Request<J> {
    job: J,
    folder: PathBuf,
    /// The permissions that new files do not get.
    mask: u32,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Progress(String),
    Ended(Outcome),
}
