//! Facts about the whole program, which decide what code has to be prepared for.

use model::RoutineId;
use source::FileId;

use crate::loading::ModuleId;

#[derive(Default)]
pub struct Program {
    /// Whether either language calls the other.
    pub is_mixed: bool,
    /// Whether Pascal code sees any Python class, and so may override its methods.
    pub is_open: bool,
    /// Whether Pascal code uses a module. Its variables and fields then keep their annotated types.
    pub is_exported: bool,
    /// Whether any class of the user's has `__del__`.
    pub has_destructors: bool,
    /// Only then does `raise` note the exception that is being handled.
    pub reads_context: bool,
    /// Whether the user's code may raise StopIteration.
    pub may_stop: bool,

    pub main_file: Option<FileId>,
    pub main: Option<(ModuleId, RoutineId)>,
    /// The routine that shows the collector of large ints the globals.
    pub globals_visitor: Option<RoutineId>,
}
