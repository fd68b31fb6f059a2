//! What is in scope at one place in the source. An [`Environment`] is a cheap, immutable value,
//! so a body or a generic keeps the one it was written in until it is checked.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

use model::{LabelId, Owner, Path, RoutineId, Scope, TypeId, UnitId, VarId};
use pascal_syntax::ast::{self, Ident};
use pascal_syntax::{CodePage, Mode, ModeSwitches};

use crate::lookup::Imports;
use crate::operand::Operand;

/// What holds throughout one section of a module.
#[derive(Clone, Debug)]
pub struct Module {
    pub unit: UnitId,
    /// What the module declares, up to the end of the section.
    pub scope: Arc<Scope>,
    /// How many anonymous types it has declared.
    pub serials: Arc<AtomicU32>,
    pub mode: Mode,
    pub features: ModeSwitches,
    pub code_page: Option<CodePage>,
    pub imports: Imports,
    /// A unit that it uses is missing, and may declare any name.
    pub has_gap: bool,
    /// The files in the heading of an ISO program.
    pub heading_files: Vec<ast::Ident>,
}

#[derive(Clone, Debug)]
pub struct Environment {
    pub module: Arc<Module>,
    /// How many of the unit's own declarations are in sight. The others come later in the source.
    pub visible_count: u32,
    innermost: Option<Arc<Link>>,
}

#[derive(Debug)]
struct Link {
    frame: Frame,
    outer: Option<Arc<Link>>,
}

/// A scope inside a module.
#[derive(Debug)]
pub enum Frame {
    /// Names that belong to nothing: a generic's parameters, a handler's variable.
    Names(Arc<Scope>),
    /// Inside a type's declaration, or inside one of its methods.
    Members(TypeId),
    Routine(Arc<RoutineFrame>),
    /// The subject of a `with`: a value that is safe to evaluate again, or a type.
    With(Operand),
}

/// A routine whose body is being checked.
#[derive(Debug)]
pub struct RoutineFrame {
    pub routine: RoutineId,
    /// Self, Result, the parameters and the local declarations.
    pub scope: Scope,
    pub receiver: Option<VarId>,
    pub result: Option<VarId>,
    pub parameters: Vec<VarId>,
    /// The main block, or a unit's initialization or finalization.
    pub is_block: bool,
    /// The end of its body, once a nested routine leaves it with MacPas's `Exit(Name)`.
    pub exit_label: OnceLock<LabelId>,
}

impl Environment {
    /// The top level of a module, which sees all that is declared so far and later.
    pub fn new(module: Arc<Module>) -> Environment {
        Environment { module, visible_count: u32::MAX, innermost: None }
    }

    pub fn with(&self, frame: Frame) -> Environment {
        let innermost = Some(Arc::new(Link { frame, outer: self.innermost.clone() }));
        Environment { module: self.module.clone(), visible_count: self.visible_count, innermost }
    }

    /// From the innermost outwards.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        let links = std::iter::successors(self.innermost.as_deref(), |link| link.outer.as_deref());
        links.map(|link| &link.frame)
    }

    /// The enclosing routines, from the innermost outwards.
    pub fn routines(&self) -> impl Iterator<Item = &Arc<RoutineFrame>> {
        self.frames().filter_map(|frame| match frame {
            Frame::Routine(routine) => Some(routine),
            _ => None,
        })
    }

    /// The enclosing types, from the innermost outwards.
    pub fn types(&self) -> impl Iterator<Item = TypeId> {
        self.frames().filter_map(|frame| match frame {
            Frame::Members(ty) => Some(*ty),
            _ => None,
        })
    }

    /// What a declaration made here belongs to.
    pub fn owner(&self) -> Owner {
        let owner = self.frames().find_map(|frame| match frame {
            Frame::Members(ty) => Some(Owner::Type(*ty)),
            Frame::Routine(routine) => Some(Owner::Routine(routine.routine)),
            Frame::Names(_) | Frame::With(_) => None,
        });
        owner.unwrap_or(Owner::Unit(self.module.unit))
    }

    /// The innermost routine, or the block of a module.
    pub fn current_routine(&self) -> Option<Arc<RoutineFrame>> {
        self.routines().next().cloned()
    }

    /// The type whose members are being declared.
    pub fn declaring_type(&self) -> Option<TypeId> {
        match self.owner() {
            Owner::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn path(&self, name: Ident) -> Path {
        Path::new(self.module.unit, self.owner(), Some(name.spelling), 0)
    }

    /// How many of the unit's declarations come before this place.
    pub fn position(&self) -> u32 {
        self.visible_count.min(self.module.scope.count())
    }

    /// The same, but blind to what the unit declares from here on.
    pub fn frozen(&self) -> Environment {
        Environment { visible_count: self.position(), ..self.clone() }
    }
}
