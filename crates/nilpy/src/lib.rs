//! Nil Python: a statically typed subset of Python, checked into the shared typed tree.
//!
//! A module is checked silently until the types of its variables and fields stop changing, and
//! then once more for its errors and its code. Lists, dicts, sets and the builtins are templates
//! in `runtime/python`, checked again for each set of types that they are used with. They rest
//! on the Pascal unit `NilPython`.
//!
//! Each part uses only those below it.
//!
//! | Part | Its job | It may change |
//! |---|---|---|
//! | `checker` | statements and expressions | all that follows |
//! | `index` | what each name means, for editors | nothing |
//! | `declarer` | annotations, classes, functions, imports | the tables and the layout |
//! | `reader`, `names` | the place in the source, and what a name means there | errors |
//! | `builder` | frames, temporaries, order of evaluation, layout | the code being made |
//! | `tables` | what is declared and inferred so far | each its own entries |
//! | `types` | types, and the hierarchy of classes | nothing; it only grows |
//! | `scan`, `bindings` | scopes, from the syntax alone | |
//! | `loading`, `runtime` | syntax trees, and the Pascal library's names | |

mod bindings;
mod builder;
mod checker;
mod context;
mod declarer;
mod errors;

mod index;
mod loading;

mod names;
mod reader;
mod rewriting;
mod runtime;
mod scan;
mod signs;
mod tables;
mod types;

use model::{Body, Definer, Frontend, LayerId, Model, RoutineId, Stage, UnitId};
use parking_lot::{Mutex, RwLock};
use source::index::Index;
use source::{FileId, Span};

use crate::checker::Checker;
use crate::loading::Loader;
pub use crate::loading::Syntax;

/// What the front end asks of the driver.
pub trait Host {
    /// Reads the Python module with this dotted name, the same file each time.
    fn python_module(&self, name: &str, importer: FileId) -> Option<FileId>;

    /// Reads a file of the library that comes with the compiler, by its path in `runtime/python`.
    fn bundled_file(&self, path: &str) -> Option<FileId>;

    /// Loads a Pascal unit. Its absence is reported at `required`, if there is such a place.
    fn pascal_unit(&self, name: &str, required: Option<Span>) -> Option<UnitId>;
}

/// Types are inferred across all modules, so nothing that Python declares outlasts a compilation.
const LAYER: LayerId = LayerId::SCRATCH;

/// The Python part of one compilation.
pub struct Python<'a> {
    loader: Loader<'a>,
    model: &'a Model,
    checker: Mutex<Checker<'a>>,
    summary: RwLock<Summary>,
}

/// What lowering asks at every operation, in either language, and so is kept outside the checker's
/// lock. Only loading changes it.
#[derive(Default)]
struct Summary {
    units: Vec<UnitId>,
    is_mixed: bool,
}

impl<'a> Python<'a> {
    pub fn new(model: &'a Model, syntax: &'a Syntax) -> Python<'a> {
        let (loader, checker) = (Loader::new(model, syntax), Checker::new(model, syntax).into());
        Python { loader, model, checker, summary: RwLock::default() }
    }

    /// Prepares for [`Python::take_index`]. A module with a syntax error or a missing import is
    /// then loaded all the same, and no error that may follow from those is reported.
    pub fn with_index(mut self) -> Self {
        self.loader.is_lenient = true;
        self.checker.get_mut().keep_notes();
        self
    }

    /// Declares a program's main module or one that Pascal uses, and all that it imports. Gives
    /// its stage, and a program's main routine.
    pub fn load(
        &self,
        file: FileId,
        is_main: bool,
        host: &dyn Host,
    ) -> Option<(Stage, Option<RoutineId>)> {
        let module = self.loader.load_root(file, !is_main, host)?;
        let mut checker = self.checker.lock();
        checker.declare_modules(&self.loader, is_main.then_some(file));
        *self.summary.write() = checker.summary();
        Some(if is_main {
            checker.start_program(module)
        } else {
            (checker.declarer().export(module), None)
        })
    }

    /// Checks the user's code. Call it once, when both languages have declared everything.
    pub fn finish(&self) {
        self.checker.lock().finish();
    }

    /// The names of all modules. Call it once, after [`Python::finish`].
    pub fn take_index(&self) -> Index {
        self.checker.lock().take_index()
    }

    /// Whether the routine's body is to be asked of this front end.
    pub fn owns(&self, routine: RoutineId) -> bool {
        self.summary.read().units.contains(&self.model[routine].path.unit)
    }
}

impl Frontend for Python<'_> {
    fn check_body(&self, routine: RoutineId, _: LayerId) -> Option<Body> {
        self.checker.lock().take_body(routine)
    }

    /// [`Python::finish`] has already checked them all.
    fn routines(&self, _with_library: bool) -> Vec<RoutineId> {
        Vec::new()
    }

    fn stages(&self) -> Vec<Stage> {
        let stage = |&unit| Stage { unit, initialize: None, finalize: None };
        self.summary.read().units.iter().map(stage).collect()
    }

    fn main(&self) -> Option<RoutineId> {
        self.checker.lock().main()
    }

    fn link_name(&self, name: &str) -> Option<Definer> {
        self.checker.lock().linked_routine(name).map(Definer::Routine)
    }

    fn float_traps(&self, routine: RoutineId) -> model::FloatTraps {
        match self.owns(routine) {
            false => model::FloatTraps::Live,
            true if self.summary.read().is_mixed => model::FloatTraps::Switched,
            true => model::FloatTraps::Masked,
        }
    }
}
