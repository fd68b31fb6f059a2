//! What the command line says, and how it joins a project's settings to make a job.

use std::path::PathBuf;

use target::Target;

use crate::fault::Fault;
use crate::{Job, flags, project};

#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Free Pascal's flags, in order.
    pub flags: Vec<String>,
    pub target: Option<String>,
    pub output: Option<PathBuf>,
    pub build_mode: Option<String>,
    /// Further folders under which `.lpk` files lie.
    pub package_folders: Vec<PathBuf>,
    /// Whether a project's commands before and after the build are wanted.
    pub runs_commands: bool,
    /// Whether a required package that cannot be found is left out.
    pub spares_packages: bool,
}

impl Choices {
    /// Completes a job that has its goal and its main file, which may be a project.
    pub fn complete(&self, job: &mut Job) -> Result<(), Fault> {
        if project::is_project(&job.main) {
            return project::open(job, self);
        }
        match self.build_mode {
            Some(_) => Err(String::from("only a Lazarus project has build modes").into()),
            None => self.apply(job),
        }
    }

    pub(crate) fn target(&self) -> Result<Option<&'static Target>, String> {
        self.flagged("-P").or(self.target.as_deref()).map(flags::target).transpose()
    }

    /// fpc's name for the operating system.
    pub(crate) fn system(&self) -> Option<&str> {
        self.flagged("-T")
    }

    fn flagged(&self, start: &str) -> Option<&str> {
        self.flags.iter().rev().find_map(|flag| flag.strip_prefix(start))
    }

    pub(crate) fn apply(&self, job: &mut Job) -> Result<(), Fault> {
        job.backend.target = self.target()?.unwrap_or(job.target());
        self.flags.iter().try_for_each(|flag| flags::apply(flag, job))?;
        job.output = self.output.clone().or(job.output.take());
        Ok(flags::settle(job)?)
    }
}
