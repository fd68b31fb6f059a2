//! The [`Model`] itself: its tables and their typed indices.

use std::ops::Index;
use std::sync::OnceLock;

use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use source::{Diagnostics, Name, Names, Sources, Span};
use target::Target;

use crate::{
    Derived, Enumeration, Field, Label, Property, Routine, Scope, Symbol, Type, Variable, builtin,
};

/// Which of TObject's virtual methods have a slot in every class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClassMode {
    #[default]
    Full,
    Compact,
}

/// A unit or a program.
#[derive(Debug)]
pub struct Unit {
    /// As spelled in its header, dots included.
    pub name: Name,
    pub span: Span,
    /// Library bodies are checked only when reached.
    pub is_library: bool,
    /// Both sections; what other units cannot see is marked private.
    pub scope: Scope,
}

macro_rules! tables {
    ($($table:ident: $id:ident => $entry:ident, $add:ident;)*) => {
        $(
            #[doc = concat!("The index of a [`", stringify!($entry), "`].")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $id(pub(crate) u32);

            impl Index<$id> for Model {
                type Output = $entry;

                fn index(&self, id: $id) -> &$entry {
                    &self.tables.$table[id.0 as usize]
                }
            }

            impl Model {
                pub fn $add(&self, entry: $entry) -> $id {
                    $id(self.tables.$table.push(entry) as u32)
                }
            }
        )*

        #[derive(Default)]
        struct Tables {
            $($table: boxcar::Vec<$entry>,)*
        }
    };
}

tables! {
    types: TypeId => Type, add_type;
    enumerations: EnumId => Enumeration, add_enumeration;
    routines: RoutineId => Routine, add_routine;
    variables: VarId => Variable, add_variable;
    fields: FieldId => Field, add_field;
    properties: PropertyId => Property, add_property;
    labels: LabelId => Label, add_label;
    units: UnitId => Unit, add_unit;
}

impl UnitId {
    /// System is always the first unit, and owns the predeclared types.
    pub const SYSTEM: UnitId = UnitId(0);
}

/// One compilation's knowledge of its program.
pub struct Model {
    pub target: &'static Target,
    pub class_mode: ClassMode,
    pub names: Names,
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    tables: Tables,
    pub(crate) derived: RwLock<FxHashMap<Derived, TypeId>>,
    pub(crate) raised_alignments: RwLock<FxHashMap<VarId, u64>>,
    root_class: OnceLock<TypeId>,
}

impl Model {
    pub fn new(target: &'static Target, class_mode: ClassMode) -> Model {
        let model = Model {
            target,
            class_mode,
            names: Names::default(),
            sources: Sources::default(),
            diagnostics: Diagnostics::default(),
            tables: Tables::default(),
            derived: RwLock::default(),
            raised_alignments: RwLock::default(),
            root_class: OnceLock::new(),
        };
        let name = model.names.intern("System");
        model.add_unit(Unit { name, span: Span::NONE, is_library: true, scope: Scope::default() });
        builtin::declare(&model);
        model
    }

    /// Adds a type that must know its own index.
    pub fn add_type_with(&self, make: impl FnOnce(TypeId) -> Type) -> TypeId {
        TypeId(self.tables.types.push_with(|index| make(TypeId(index as u32))) as u32)
    }

    pub fn text(&self, name: Name) -> &str {
        self.names.text(name)
    }

    /// What System declares under `name`, in either section.
    pub fn system_symbol(&self, name: &str) -> Option<Symbol> {
        let entry = self[UnitId::SYSTEM].scope.first(self.names.intern_folded(name))?;
        Some(entry.symbol)
    }

    /// A type of System that the compiler knows by name.
    pub fn system_type(&self, name: &str) -> Option<TypeId> {
        match self.system_symbol(name)? {
            Symbol::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// A routine of System that the compiler calls.
    pub fn helper(&self, name: &str) -> Option<RoutineId> {
        match self.system_symbol(name)? {
            Symbol::Routine(routine) => Some(routine),
            _ => None,
        }
    }

    /// TObject, once System has declared it.
    pub fn root_class(&self) -> Option<TypeId> {
        if let Some(&root) = self.root_class.get() {
            return Some(root);
        }
        let root = self.system_type("TObject")?;
        Some(*self.root_class.get_or_init(|| root))
    }
}
