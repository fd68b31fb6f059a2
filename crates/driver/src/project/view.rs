//! The settings of one project or package, with its script's additions and its macros filled in,
//! and with what it inherits from the packages that it requires.

use std::path::{Path, PathBuf};

use super::document::Element;
use super::graph::Member;
use super::workspace::Workspace;
use super::{macros, text};
use crate::fault::Fault;
use crate::flags::{located, matching_folders};

/// A setting that is gathered from several places.
pub struct List {
    /// Its path in `CompilerOptions`.
    own: &'static str,
    /// The script's variable that adds to it. With `Usage` before it, it adds to the next.
    variable: &'static str,
    /// Its name in a package's `UsageOptions`, which hold for all that require the package.
    usage: &'static str,
}

const fn list(own: &'static str, variable: &'static str, usage: &'static str) -> List {
    List { own, variable, usage }
}

pub const UNITS: List = list("SearchPaths/OtherUnitFiles", "UnitPath", "UnitPath");
pub const INCLUDES: List = list("SearchPaths/IncludeFiles", "IncPath", "IncludePath");
pub const LIBRARIES: List = list("SearchPaths/Libraries", "LibraryPath", "LibraryPath");
pub const OBJECTS: List = list("SearchPaths/ObjectPath", "ObjectPath", "ObjectPath");
pub const SOURCES: List = list("SearchPaths/SrcPath", "SrcPath", "SrcPath");
pub const NAMESPACES: List = list("SearchPaths/Namespaces", "Namespaces", "Namespaces");
pub const LINKER: List = list("Linking/Options/LinkerOptions", "LinkerOptions", "LinkerOptions");
pub const CUSTOM: List = list("Other/CustomOptions", "CustomOptions", "CustomOptions");

/// A setting's text, and where it stands.
pub type Piece<'a> = (String, Element<'a>);

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub workspace: &'a Workspace<'a>,
    pub member: &'a Member<'a>,
    /// How many macros are being expanded around this question.
    pub depth: usize,
    index: usize,
}

impl<'a> View<'a> {
    pub fn new(workspace: &'a Workspace<'a>, index: usize) -> Self {
        View { workspace, member: &workspace.graph.members[index], depth: 0, index }
    }

    pub fn of(self, index: usize) -> Self {
        View { depth: self.depth, ..View::new(self.workspace, index) }
    }

    pub fn deeper(self) -> Self {
        View { depth: self.depth + 1, ..self }
    }

    pub fn variable(self, name: &str) -> Option<String> {
        self.workspace.variable(self.index, name)
    }

    pub fn required(self) -> impl DoubleEndedIterator<Item = View<'a>> {
        self.workspace.graph.required(self.index).into_iter().map(move |index| self.of(index))
    }

    pub fn expand(self, text: &str, element: Element<'a>) -> Result<Piece<'a>, Fault> {
        Ok((macros::expand(text, self, element)?, element))
    }

    /// The `Value` of an element, with its macros filled in.
    pub fn piece(self, element: Element<'a>) -> Result<Piece<'a>, Fault> {
        self.expand(element.attribute("Value").unwrap_or_default(), element)
    }

    fn with_variable(self, element: Element<'a>, name: &str) -> Result<[Piece<'a>; 2], Fault> {
        let (script, added) = (self.member.options.at("Conditionals"), self.variable(name));
        Ok([self.piece(element)?, self.expand(&added.unwrap_or_default(), script)?])
    }

    pub fn own(self, list: &List) -> Result<[Piece<'a>; 2], Fault> {
        self.with_variable(self.member.options.at(list.own), list.variable)
    }

    pub fn usage(self, list: &List) -> Result<[Piece<'a>; 2], Fault> {
        let element = self.member.body.at("UsageOptions").at(list.usage);
        self.with_variable(element, &format!("Usage{}", list.variable))
    }

    pub fn inherited(self, list: &List) -> Result<Vec<Piece<'a>>, Fault> {
        let given: Result<Vec<_>, _> = self.required().map(|it| it.usage(list)).collect();
        Ok(given?.into_iter().flatten().collect())
    }

    /// Its own entries of a list, and then the inherited ones.
    pub fn entries(self, list: &List) -> Result<Vec<String>, Fault> {
        let pieces = self.own(list)?.into_iter().chain(self.inherited(list)?);
        Ok(pieces.flat_map(|it| text::entries(&it.0).collect::<Vec<_>>()).collect())
    }

    fn folders(self, pieces: &[Piece]) -> Vec<PathBuf> {
        let patterns = pieces.iter().flat_map(|it| text::entries(&it.0));
        patterns.flat_map(|pattern| matching_folders(&self.member.folder, &pattern)).collect()
    }

    pub fn own_folders(self, list: &List) -> Result<Vec<PathBuf>, Fault> {
        Ok(self.folders(&self.own(list)?))
    }

    pub fn usage_folders(self, list: &List) -> Result<Vec<PathBuf>, Fault> {
        Ok(self.folders(&self.usage(list)?))
    }

    /// Its own folders of a kind, and then the inherited ones.
    pub fn search_path(self, list: &List) -> Result<Vec<PathBuf>, Fault> {
        let mut folders = self.own_folders(list)?;
        for package in self.required() {
            folders.extend(package.usage_folders(list)?);
        }
        Ok(folders)
    }

    /// The folders whose units it compiles.
    pub fn source_folders(self) -> Result<Vec<PathBuf>, Fault> {
        Ok([vec![self.member.folder.clone()], self.own_folders(&UNITS)?].concat())
    }

    /// The file or folder that a text names, whether or not it exists.
    pub fn path(self, text: &str, element: Element<'a>) -> Result<PathBuf, Fault> {
        Ok(located(&self.member.folder, text::plain(&self.expand(text, element)?.0).trim()))
    }

    /// Where fpc would put its unit files.
    pub fn output_folder(self) -> Result<PathBuf, Fault> {
        let setting = self.member.options.at("SearchPaths/UnitOutputDirectory");
        let added = self.workspace.mode.additions("OutDir", self.member.name).last();
        let scripted = self.variable("OutputDir").filter(|_| added.is_none());
        let element = added.unwrap_or(setting);
        self.path(scripted.as_deref().or(element.attribute("Value")).unwrap_or(""), element)
    }

    pub fn main_file(self) -> Result<PathBuf, Fault> {
        let Member { body, folder, .. } = self.member;
        let index = body.value("General/MainUnit").map_or(Some(0), |it| it.parse().ok());
        let unit = index.and_then(|index| body.at("Units").list("Unit").nth(index));
        let name = unit.and_then(|unit| unit.value("Filename"));
        Ok(located(folder, name.ok_or_else(|| body.fault("the project has no main file"))?))
    }

    /// The file that a project makes. Without a name, it lies among the unit files.
    pub fn target_file(self) -> Result<PathBuf, Fault> {
        let (target, main) = (self.member.options.at("Target"), self.main_file()?);
        let setting = target.at("Filename");
        let path = match text::plain(&self.piece(setting)?.0).trim() {
            "" => self.output_folder()?.join(main.file_stem().unwrap_or_default()),
            name if name.ends_with(['/', '\\']) => {
                as_written(&self.member.folder, name).join(main.file_stem().unwrap_or_default())
            }
            name => as_written(&self.member.folder, name),
        };
        if setting.truth("ApplyConventions") == Some(false) {
            return Ok(path);
        }
        let kind = self.member.options.value("Linking/Options/ExecutableType");
        let is_library = kind.is_some_and(|it| it.eq_ignore_ascii_case("Library"));
        let system = self.workspace.target.system;
        let (prefix, usual) =
            if is_library { system.library_affixes() } else { ("", system.program_suffix()) };
        let extension = target.attribute("FileExt").unwrap_or(usual);
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !name.to_lowercase().ends_with(&extension.to_lowercase()) {
            name += extension;
        }
        if !name.to_lowercase().starts_with(prefix) {
            name = format!("{prefix}{}", name.to_lowercase());
        }
        Ok(path.with_file_name(name))
    }
}

/// A file to be written keeps its spelling, even beside one that differs only in letter case.
fn as_written(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}
