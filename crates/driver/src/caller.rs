//! Who asks for a build. It may be carried out by another process, so a compilation never reads
//! its own environment or the clock.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Caller {
    /// Those of its environment that are text.
    pub variables: Vec<(String, String)>,
    /// Seconds since 1970, in UTC.
    pub time: u64,
    pub temporary_folder: PathBuf,
    program_folders: Vec<PathBuf>,
}

impl Caller {
    /// This process.
    pub fn present() -> Caller {
        let variables = std::env::vars_os()
            .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        let path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin".into());
        Caller {
            variables: variables.collect(),
            time: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
            temporary_folder: std::env::temp_dir(),
            program_folders: std::env::split_paths(&path).collect(),
        }
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.variables.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    /// Looks along its `PATH`.
    pub fn program(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        self.program_folders.iter().map(|folder| folder.join(&name)).find(|file| file.is_file())
    }

    /// Runs a tool as the caller would.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.variables.iter().cloned());
        command
    }
}
