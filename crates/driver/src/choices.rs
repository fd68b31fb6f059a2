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

    /// The target that these words of a command line choose, by themselves.
    pub fn target_of(
        words: &[String],
        default: &'static Target,
    ) -> Result<&'static Target, String> {
        let target =
            words.iter().rev().find_map(|it| it.strip_prefix("--target=")).map(String::from);
        let choices = Choices { flags: words.to_vec(), target, ..Choices::default() };
        choices.on_chosen_system(choices.target()?.unwrap_or(default))
    }

    /// The target with the same processor, on the system that is chosen, if one is.
    pub(crate) fn on_chosen_system(
        &self,
        target: &'static Target,
    ) -> Result<&'static Target, String> {
        self.system().map_or(Ok(target), |it| flags::on_system(it, target))
    }

    pub(crate) fn target(&self) -> Result<Option<&'static Target>, String> {
        self.flagged("-P").or(self.target.as_deref()).map(flags::target).transpose()
    }

    /// fpc's name for the operating system. `-P` does not undo a `--target` for Windows.
    fn system(&self) -> Option<&str> {
        let named = self.target.as_deref().and_then(Target::by_name);
        self.flagged("-T").or(named.filter(|it| it.is_windows()).map(|it| it.fpc_os))
    }

    fn flagged(&self, start: &str) -> Option<&str> {
        self.flags.iter().rev().find_map(|flag| flag.strip_prefix(start))
    }

    pub(crate) fn apply(&self, job: &mut Job) -> Result<(), Fault> {
        job.backend.target = self.target()?.unwrap_or(job.target());
        self.flags.iter().try_for_each(|flag| flags::apply(flag, job))?;
        job.system = self.system().map(String::from).or(job.system.take());
        job.output = self.output.clone().or(job.output.take());
        Ok(flags::settle(job)?)
    }
}
