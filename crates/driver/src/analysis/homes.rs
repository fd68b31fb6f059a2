//! Which program a file belongs to, when no one has said.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use target::Target;

use super::survey::{Kind, Role, distance, stem};
use super::{Survey, real_path};
use crate::project::{has_extension, is_project};
use crate::search::{UNIT_EXTENSIONS, Widgetset};
use crate::{Choices, Fault, Goal, Job, flags};

/// How many programs of each kind are tried for one file.
const MOST_GUESSES: usize = 2;
const MOST_SPARE_FOLDERS: usize = 300;
/// An include file may be included by another.
const MOST_INCLUDE_STEPS: usize = 8;

/// What the user has set. An empty value counts as none, and paths start from the root folder.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    project: PathBuf,
    build_mode: String,
    flags: Vec<String>,
    target: String,
    widgetset: String,
    fpc_source: PathBuf,
    lazarus_source: PathBuf,
    packages: Vec<PathBuf>,
}

/// What is given up, one after the other, until a project can be read. Missing packages go first.
const RETREATS: [fn(&mut Preferences); 4] = [
    |_| {},
    |it| it.build_mode.clear(),
    |it| {
        (it.target, it.widgetset) =
            (Target::host().name.into(), Widgetset::usual(Target::host()).name.into())
    },
    |it| (it.flags, it.fpc_source, it.lazarus_source) = Default::default(),
];

/// What is analysed on behalf of a file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Home {
    /// The project or the main file that gives the settings.
    pub top: PathBuf,
    /// Checked in place of its main file, which does not lead there.
    main: Option<PathBuf>,
}

fn given<T: Default + PartialEq + Clone>(value: &T) -> Option<T> {
    Some(value).filter(|it| **it != T::default()).cloned()
}

fn absolute(path: &PathBuf) -> Option<PathBuf> {
    given(path).map(|it| real_path(&it))
}

impl Home {
    pub fn of(top: &Path) -> Home {
        Home { top: top.into(), main: None }
    }

    fn with_main(top: &Path, main: &Path) -> Home {
        Home { top: top.into(), main: (top != main).then(|| main.into()) }
    }

    /// Those to try, in order, until one turns out to hold the file. The last is the file alone.
    pub fn candidates(file: &Path, survey: &Survey, preferences: &Preferences) -> Vec<Home> {
        let module = module_of(file, survey);
        let mut homes = match absolute(&preferences.project) {
            Some(top) => vec![Home::of(&top), Home::with_main(&top, &module)],
            None => guesses(&module, survey),
        };
        homes.extend([Home::of(&module), Home::of(file)]);
        homes.dedup();
        homes
    }

    /// Whether it is a fragment that no module was found for, whose errors would mean nothing.
    pub fn is_stray(&self) -> bool {
        let main = self.main.as_ref().unwrap_or(&self.top);
        has_extension(main, "inc") || Kind::of(main) == Some(Kind::Form)
    }

    /// As much of the job as can be had, and why not all. Relative paths in the preferences start from
    /// the process's working folder.
    pub fn job(&self, survey: &Survey, preferences: &Preferences) -> (Option<Job>, Option<Fault>) {
        let mut preferences = preferences.clone();
        if let Ok(job) = self.job_with(survey, &preferences, false) {
            return (Some(job), None);
        }
        // Lazarus knows a package once the user has opened it.
        let packages = survey.files().iter().filter(|it| has_extension(it, "lpk"));
        preferences.packages.extend(packages.filter_map(|it| it.parent()).map(PathBuf::from));
        let fault = match self.job_with(survey, &preferences, false) {
            Ok(job) => return (Some(job), None),
            Err(fault) => fault,
        };
        let retreat = |step: &fn(&mut Preferences)| {
            step(&mut preferences);
            self.job_with(survey, &preferences, true).ok()
        };
        (RETREATS.iter().find_map(retreat), Some(fault))
    }

    fn job_with(
        &self,
        survey: &Survey,
        preferences: &Preferences,
        spares_packages: bool,
    ) -> Result<Job, Fault> {
        let is_checkout = |folder: &&Path| folder.join("lcl/lclbase.lpk").is_file();
        let checkout = || self.top.ancestors().find(is_checkout).map(PathBuf::from);
        let mut job = Job {
            goal: Goal::Check,
            main: self.top.clone(),
            widgetset: given(&preferences.widgetset).map(|it| Widgetset::named(&it)).transpose()?,
            fpc_source: absolute(&preferences.fpc_source),
            lazarus_source: absolute(&preferences.lazarus_source).or_else(checkout),
            ..Job::default()
        };
        let choices = Choices {
            flags: flags::expand_option_files(preferences.flags.clone())?,
            target: given(&preferences.target),
            build_mode: given(&preferences.build_mode).filter(|_| has_extension(&self.top, "lpi")),
            package_folders: preferences.packages.clone(),
            spares_packages,
            ..Choices::default()
        };
        choices.complete(&mut job)?;
        if let Some(main) = &self.main {
            job.units.unit_folders.extend(self.top.parent().map(PathBuf::from));
            job.replace_main(main.clone());
        }
        if !is_project(&self.top) {
            job.spare_folders = spare_folders(&job.main, survey);
        }
        Ok(job)
    }
}

/// The paths of a program without a project stand in a makefile or a script, so any folder may be one.
fn spare_folders(main: &Path, survey: &Survey) -> Vec<PathBuf> {
    let sources = survey.files().iter().filter(|it| Kind::of(it) != Some(Kind::Project));
    let mut folders: Vec<&Path> = sources.filter_map(|it| it.parent()).collect();
    folders.dedup();
    let packages = main.ancestors().skip(1).take_while(|it| it.join("__init__.py").is_file());
    folders.extend(packages.last().and_then(Path::parent));
    folders.sort_by_key(|folder| distance(main, folder));
    folders.into_iter().take(MOST_SPARE_FOLDERS).map(PathBuf::from).collect()
}

/// The unit or program that a form or an include file is part of, or else the file itself.
pub(super) fn module_of(file: &Path, survey: &Survey) -> PathBuf {
    let outer = |file: &PathBuf| {
        let beside = |it: &PathBuf| it.parent() == file.parent() && stem(it) == stem(file);
        let heading = survey.heading(file);
        match Kind::of(file) {
            Some(Kind::Form) => survey.around(file, Kind::Pascal, 1).into_iter().find(|it| {
                beside(it) && UNIT_EXTENSIONS.iter().any(|extension| has_extension(it, extension))
            }),
            Some(Kind::Python) => None,
            _ if heading.role != Role::Other => None,
            _ => {
                let stated = heading
                    .main_unit
                    .as_ref()
                    .map(|it| real_path(&file.with_file_name(it.replace('\\', "/"))));
                let includer = || {
                    survey
                        .around(file, Kind::Pascal, 3)
                        .into_iter()
                        .find(|it| survey.includes(it, file))
                };
                stated.filter(|it| it.is_file()).or_else(includer)
            }
        }
    };
    std::iter::successors(Some(file.to_path_buf()), outer)
        .take(MOST_INCLUDE_STEPS)
        .last()
        .unwrap_or_default()
}

fn guesses(module: &Path, survey: &Survey) -> Vec<Home> {
    let projects = survey.around(module, Kind::Project, usize::MAX);
    let lists = |project: &&PathBuf| survey.heading(project).listed.iter().any(|it| it == module);
    if let Some(project) = projects.iter().find(lists) {
        return vec![Home::of(project), Home::with_main(project, module)];
    }
    let is_python = Kind::of(module) == Some(Kind::Python);
    if survey.heading(module).role != Role::Unit && !is_python {
        return Vec::new();
    }
    let (name, mut homes) = ([stem(module)], Vec::new());
    let uses_it = |project: &&PathBuf| {
        survey.heading(project).listed.iter().any(|it| survey.reaches(it, &name))
    };
    let users: Vec<_> = projects.iter().filter(uses_it).take(MOST_GUESSES).collect();
    homes.extend(users.iter().map(|it| Home::of(it)));
    let above =
        projects.iter().find(|it| it.parent().is_some_and(|folder| module.starts_with(folder)));
    if !is_python {
        // A program needs no header.
        let is_user = |it: &PathBuf| {
            survey.heading(it).role != Role::Unit
                && !has_extension(it, "inc")
                && survey.reaches(it, &name)
        };
        let programs = survey.around(module, Kind::Pascal, 1).into_iter().filter(is_user);
        homes.extend(
            programs.filter(|_| above.is_none()).take(MOST_GUESSES).map(|it| Home::of(&it)),
        );
    }
    homes.extend(above.map(|project| Home::with_main(project, module)));
    homes
}

impl Survey {
    /// Whether a file may name what these modules declare. A form may name any other of its program.
    pub fn may_see(&self, file: &Path, modules: &[String]) -> bool {
        let module = module_of(file, self);
        let holds_them = |Home { top, .. }: &Home| {
            self.heading(top).listed.iter().chain([top]).any(|it| self.reaches(it, modules))
        };
        self.reaches(&module, modules)
            || Kind::of(file) == Some(Kind::Form)
                && guesses(&module, self).first().is_some_and(holds_them)
    }
}
