//! Stands in for the checker until it loads programs.
use model::*;
use pascal_syntax::{ModuleSettings, Options, ast::ModuleKind};
pub struct LoadedModule {
    pub unit: UnitId,
    pub file: source::FileId,
    pub kind: ModuleKind,
    pub settings: ModuleSettings,
}
pub struct Checker;
impl Checker {
    pub fn new(_: &Model, _: &dyn pascal_check::Loader) -> Self {
        Checker
    }
    pub fn load_program(&self, _: source::FileId, _: Options) {
        panic!("the checker is not connected")
    }
    pub fn modules(&self) -> Vec<LoadedModule> {
        Vec::new()
    }
}
impl Frontend for Checker {
    fn check_body(&self, _: RoutineId) -> Option<Body> {
        None
    }
    fn routines(&self, _: bool) -> Vec<RoutineId> {
        Vec::new()
    }
    fn stages(&self) -> Vec<Stage> {
        Vec::new()
    }
    fn main(&self) -> Option<RoutineId> {
        None
    }
    fn link_name(&self, _: &str) -> Option<Definer> {
        None
    }
}
