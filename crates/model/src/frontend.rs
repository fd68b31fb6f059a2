//! What the driver asks of a front end once all declarations are checked.

use crate::{Body, LayerId, RoutineId, UnitId, VarId};

/// One step of start-up, and the step of shutdown that undoes it: a unit's two sections, or a
/// class constructor and destructor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// Its variables live from before its first stage until that stage is undone. Every unit has
    /// a stage, and so has the program, even if both routines are missing.
    pub unit: UnitId,
    pub initialize: Option<RoutineId>,
    pub finalize: Option<RoutineId>,
}

/// What defines a link name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definer {
    Routine(RoutineId),
    Variable(VarId),
}

impl crate::Id for Definer {
    fn layer(self, model: &crate::Model) -> LayerId {
        match self {
            Definer::Routine(routine) => routine.layer(model),
            Definer::Variable(variable) => variable.layer(model),
        }
    }
}

pub trait Frontend: Sync {
    /// Checks a routine that is not nested, with those nested in it. `None` if it has errors,
    /// which are then in the model's diagnostics. Ask once for each routine. What the body
    /// declares goes into the layer.
    fn check_body(&self, routine: RoutineId, layer: LayerId) -> Option<Body>;

    /// The routines with bodies that are declared so far, outside library units unless
    /// `with_library`, in no order. Checking bodies can add to them, through generics.
    fn routines(&self, with_library: bool) -> Vec<RoutineId>;

    /// The stages known so far, in order of start-up. Checking bodies can add to them.
    fn stages(&self) -> Vec<Stage>;

    /// The program's main block; `None` when a unit is checked on its own.
    fn main(&self) -> Option<RoutineId>;

    /// What exports `name` by `public name` or `alias`.
    fn link_name(&self, name: &str) -> Option<Definer>;

    fn float_traps(&self, _routine: RoutineId) -> FloatTraps {
        FloatTraps::Live
    }

    fn offer(&self) -> Offer {
        Offer::default()
    }
}

/// What the program or library makes known to other code.
#[derive(Default)]
pub struct Offer {
    pub is_library: bool,
    /// What the dynamic loader can find.
    pub exports: Vec<Export>,
    /// All that has a link name, in no order.
    pub named: Vec<Definer>,
}

/// An item of an `exports` clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// A link name.
    pub name: String,
    /// `index`: a number by which Windows finds it too.
    pub ordinal: Option<u16>,
}

/// Whether a routine's float operations can raise exceptions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FloatTraps {
    Live,
    Masked,
    /// Masked while it runs, but not in its callers, so that no operation may move there.
    Switched,
}
