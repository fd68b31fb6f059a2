//! What a compilation is asked to do.

use std::path::{Path, PathBuf};

use model::ClassMode;
use pascal_syntax::ImageName;
use serde::{Deserialize, Serialize};
use target::{Library, Target};

use crate::MessageFormat;
use crate::backend::{Emit, Settings};
use crate::message_filter::MessageFilter;
use crate::project::Project;
use crate::search::{Distribution, Widgetset, library_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    Build,
    /// Do what building does for units, but make no program.
    BuildUnits,
    /// Only find the errors in the user's code.
    Check,
    /// Also check every body in the library units that it uses.
    CheckAllBodies,
}

/// The options of a group of units, and where they find other units and include files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct UnitSettings {
    pub language: pascal_syntax::Options,
    /// Predefined symbols that `-u` takes away.
    pub undefined: Vec<String>,
    pub processor: crate::unit_flags::Processor,
    pub unit_folders: Vec<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    /// Where fpc would run: a project's or package's folder. It is empty for the real one.
    pub current_folder: PathBuf,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub goal: Goal,
    /// The program's or unit's source file.
    pub main: PathBuf,
    /// Those of the user's units.
    pub units: UnitSettings,
    /// The flags that made their language options.
    pub language_flags: Vec<String>,
    pub project: Option<Project>,
    pub widgetset: Option<&'static Widgetset>,
    /// fpc's name for the operating system, if a flag states it.
    pub system: Option<String>,
    /// Units that the program uses without naming them.
    pub implied_units: Vec<String>,
    pub fpc_source: Option<PathBuf>,
    pub lazarus_source: Option<PathBuf>,
    /// Where the user's units and include files may lie, if they are nowhere else.
    pub spare_folders: Vec<PathBuf>,
    pub object_folders: Vec<PathBuf>,
    /// By default, compact on bare metal only.
    pub compact_classes: Option<bool>,
    pub debug_info: bool,
    pub messages: MessageFilter,
    pub message_format: MessageFormat,
    /// Whether the outcome is to name the files and folders that were read.
    pub lists_inputs: bool,
    pub output: Option<PathBuf>,
    pub output_folder: Option<PathBuf>,
    /// Where fpc would write unit files.
    pub unit_output_folder: Option<PathBuf>,
    pub backend: Settings,
}

impl Default for Job {
    fn default() -> Self {
        Job {
            goal: Goal::Build,
            main: PathBuf::new(),
            units: UnitSettings::default(),
            language_flags: Vec::new(),
            project: None,
            widgetset: None,
            system: None,
            implied_units: Vec::new(),
            fpc_source: None,
            lazarus_source: None,
            spare_folders: Vec::new(),
            object_folders: Vec::new(),
            compact_classes: None,
            debug_info: false,
            messages: MessageFilter::default(),
            message_format: MessageFormat::Fpc,
            lists_inputs: false,
            output: None,
            output_folder: None,
            unit_output_folder: None,
            backend: Settings::new(Target::host()),
        }
    }
}

impl Job {
    pub fn target(&self) -> &'static Target {
        self.backend.target
    }

    /// The version that Free Pascal's sources state now. The search reports one that is unknown.
    pub fn library(&self) -> Library {
        Distribution::Fpc.root(self).and_then(|root| library_at(&root).ok()).unwrap_or_default()
    }

    pub fn class_mode(&self) -> ClassMode {
        let is_compact = self.compact_classes.unwrap_or(self.target().is_bare_metal());
        if is_compact { ClassMode::Compact } else { ClassMode::Full }
    }

    /// Builds a console program with the same units, such as one that tests them.
    pub fn replace_main(&mut self, main: PathBuf) {
        self.backend.image.header.is_graphical = Some(false);
        let former = std::mem::replace(&mut self.main, main);
        if let Some(project) = &mut self.project {
            self.units.unit_folders.extend(former.parent().map(PathBuf::from));
            (project.main_text, project.after) = (None, Vec::new());
        }
    }

    /// Whether a project's commands, or libraries that lie beside it, expect the output in its
    /// usual place.
    pub fn is_output_expected(&self) -> bool {
        self.backend.linker_arguments.iter().any(|it| it.contains("$ORIGIN"))
            || self.project.iter().any(|project| !project.after.is_empty())
    }

    /// As in fpc, the output lies beside the source and has its name, unless options say more.
    pub fn output_path(&self) -> PathBuf {
        self.path_with(("", self.target().system.program_suffix()))
    }

    /// The same, with what the program's directives say.
    pub fn program_path(&self, name: &ImageName) -> PathBuf {
        self.path_ending_as(name).unwrap_or_else(|| self.output_path())
    }

    pub fn library_path(&self, name: &ImageName) -> PathBuf {
        let (prefix, extension) = self.target().system.library_affixes();
        let suffix = format!("{}{extension}", name.suffix.as_deref().unwrap_or_default());
        let affixes = (name.prefix.as_deref().unwrap_or(prefix), suffix.as_str());
        self.path_ending_as(name).unwrap_or_else(|| self.path_with(affixes))
    }

    /// As in fpc, `{$extension}` leaves a library no prefix or suffix.
    fn path_ending_as(&self, name: &ImageName) -> Option<PathBuf> {
        let extension =
            name.extension.as_ref().filter(|_| self.backend.emit == Emit::Executable)?;
        Some(match self.output {
            Some(_) => self.plain_path().with_extension(extension),
            None => self.path_with(("", &format!(".{extension}"))),
        })
    }

    fn path_with(&self, (prefix, suffix): (&str, &str)) -> PathBuf {
        let path = self.plain_path();
        if self.output.is_some() || self.backend.emit != Emit::Executable {
            return path;
        }
        let mut name = std::ffi::OsString::from(prefix);
        name.extend([path.file_name().unwrap_or_default(), suffix.as_ref()]);
        path.with_file_name(name)
    }

    fn plain_path(&self) -> PathBuf {
        match (&self.output, &self.output_folder) {
            (Some(name), Some(folder)) if name.components().count() == 1 => folder.join(name),
            (Some(path), _) => path.clone(),
            (None, folder) => {
                let path = self.main.with_extension(match self.backend.emit {
                    Emit::Executable => "",
                    Emit::Ir => "ir",
                    Emit::Llvm => "ll",
                    Emit::Assembly => "s",
                    Emit::Object => "o",
                });
                let moved = folder.as_ref().zip(path.file_name()).map(|(to, name)| to.join(name));
                moved.unwrap_or(path)
            }
        }
    }
}

/// The source that a name without an extension stands for, as in `fpc hello`.
pub fn with_source_extension(path: &Path) -> PathBuf {
    let extensions = ["pp", "pas", "p", "lpr", "dpr"].iter().filter(|_| path.extension().is_none());
    let mut sources = extensions.map(|extension| path.with_extension(extension));
    sources.find(|source| source.is_file()).unwrap_or(path.into())
}

/// A file's stem as source must spell the name of its unit, unless it can be no unit's name.
pub fn unit_name(stem: &str) -> Option<String> {
    let is_name = |part: &str| {
        part.starts_with(|first: char| !first.is_ascii_digit())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    stem.split('.').all(is_name).then(|| format!("&{}", stem.replace('.', ".&")))
}
