//! Declarations. They are checked in source order, and each enters its names in the innermost
//! scope: that of a type, a routine or the unit.

mod accessors;
mod arrays;
pub mod attributes;
mod constants;
mod definitions;
mod directives;
mod dispatch_interfaces;
mod fields;
mod heritage;
mod implementations;
mod initializers;
mod interfaces;
mod methods;
mod operators;
mod ordinals;
mod overriding;
mod pointers;
mod properties;
mod publishing;
mod repetition;
mod reserved_operators;
mod routines;
mod scopes;
mod signatures;
mod structures;
mod type_names;
mod types;
pub mod uncounted;
mod variables;

use model::{Owner, RoutineId, TypeId, Visibility};
use pascal_syntax::ast::{self, Declaration};
use source::Name;

pub use definitions::{Definition, Definitions};
pub use scopes::Serials;

use crate::context::Context;
use pointers::ForwardReference;
use rustc_hash::FxHashSet;

/// What the declarations of one module, routine or instance have left open so far.
#[derive(Clone)]
pub struct DeclarationState {
    /// That of the next declaration.
    pub visibility: Visibility,
    /// That of the outermost one, which tells a unit's sections apart.
    section: Visibility,
    pub in_type_section: bool,
    /// That of the `packed` type being declared, which the types written within it share.
    enclosing_packing: Option<model::Packing>,
    /// The names being declared, which their own type may not use.
    unfinished: Vec<Name>,
    forward_references: Vec<ForwardReference>,
    pub forward_types: Vec<(TypeId, ast::Ident)>,

    /// Routines that need an implementation in this module or routine.
    pub unimplemented: Vec<RoutineId>,
    pub definitions: Definitions,
    promised_aliases: Vec<(RoutineId, String)>,
    /// The routines in which an `array of const` stands for C's `...`.
    listing_varargs: FxHashSet<RoutineId>,

    /// A generic is being specialised.
    pub is_instance: bool,
    /// How many are, each within the one before.
    pub pending_instances: usize,
    /// The instance being made, once it exists.
    pub instance: Option<Owner>,

    /// The generic that the prototype is of.
    pub generic: Option<u32>,
}

impl Default for DeclarationState {
    fn default() -> Self {
        DeclarationState {
            visibility: Visibility::Private,
            section: Visibility::Private,
            in_type_section: false,
            enclosing_packing: None,
            unfinished: Vec::new(),
            forward_references: Vec::new(),
            forward_types: Vec::new(),

            unimplemented: Vec::new(),
            definitions: Definitions::default(),
            promised_aliases: Vec::new(),
            listing_varargs: FxHashSet::default(),

            is_instance: false,
            pending_instances: 0,
            instance: None,

            generic: None,
        }
    }
}

impl DeclarationState {
    pub fn enter_section(&mut self, visibility: Visibility) {
        self.section = visibility;
        self.visibility = visibility;
    }
}

impl Context<'_> {
    /// Declares into the innermost routine's scope. Variables go to `self.body.locals`, their
    /// initialisers to `self.body.prologue`, and nested routines to `self.body.nested`.
    pub fn declare_locals(&mut self, declarations: &[Declaration]) {
        let fresh = DeclarationState { generic: self.declaring.generic, ..Default::default() };
        let (outer, switches) = (std::mem::replace(&mut self.declaring, fresh), self.switches);
        declarations.iter().for_each(|it| self.separately(|cx| cx.declare(it)));
        self.require_implementations();
        (self.declaring, self.switches) = (outer, switches);
    }

    pub fn declare(&mut self, declaration: &Declaration) {
        attributes::check_unread(self, declaration);
        match declaration {
            Declaration::Labels(labels) => labels.iter().for_each(|&name| self.declare_label(name)),
            Declaration::Const(constant) => self.declare_constant(constant),
            Declaration::Type(declaration) => {
                self.declaring.in_type_section = true;
                self.declare_type(declaration);
            }
            Declaration::EndOfTypes => self.end_type_section_with(|_| ()),
            Declaration::Var(variables) => self.declare_variables(variables),
            Declaration::Routine(routine) => self.declare_routine(routine),
            Declaration::Property(property) => drop(self.declare_property(property, None)),
            Declaration::Exports(exports) => exports.iter().for_each(|it| self.declare_export(it)),
        }
    }

    /// Whether to look for faults that do not affect meaning. An instance only repeats what its
    /// generic says.
    pub fn is_pedantic(&self) -> bool {
        !self.declaring.is_instance || self.reporter.pass.is_prototype()
    }
}
