//! What the checker needs from the driver, which alone touches files.

use model::{RoutineId, Stage, UnitId};
use pascal_syntax::{IncludeRequest, Options, SourcePath};
use source::{Diagnostic, FileId, Span};

pub trait Loader: Sync {
    /// Finds and loads a unit. It is asked once for each name, System included.
    fn unit(&self, request: &UnitRequest) -> Result<FoundUnit, Diagnostic>;

    fn has_unit(&self, request: &UnitRequest) -> bool;

    /// The bundled unit that adds to this one of the library, where there are closures.
    fn supplement(&self, _unit: &str) -> Option<&'static str> {
        None
    }

    /// Finds and loads an include file. The parser reports a missing one.
    fn include(&self, request: &IncludeRequest) -> Option<FileId>;

    /// What `{$I %NAME%}` yields for an upper-case name.
    fn build_fact(&self, name: &str) -> String;

    /// Has another front end declare a module; `None` after an error.
    fn foreign(&self, file: FileId, is_main: bool, units: UnitLoader) -> Option<ForeignModule>;
}

/// Loads the Pascal units that a foreign module uses.
pub type UnitLoader<'a> = &'a mut dyn FnMut(&UnitRequest) -> Option<UnitId>;

pub struct ForeignModule {
    pub stage: Stage,
    /// If it is a program.
    pub main: Option<RoutineId>,
}

/// One name of a `uses` clause, or a unit that the mode implies.
#[derive(Clone, Copy, Debug)]
pub struct UnitRequest<'a> {
    /// As spelled, dots included.
    pub name: &'a str,
    /// The path in `Name in 'path'`.
    pub path: Option<&'a str>,
    /// The name in the source; [`Span::NONE`] for an implied unit.
    pub span: Span,
    /// The main file of the using module.
    pub module: FileId,
    /// The folders named by that module's `{$unitpath}` directives.
    pub paths: &'a [SourcePath],
}

pub enum FoundUnit {
    Pascal {
        file: FileId,
        options: Options,
        is_library: bool,
        /// A unit that comes with this one, and starts just after it.
        companion: Option<&'static str>,
    },
    /// In another language, whose front end answers for its bodies.
    Foreign(FileId),
}
