//! The [`Model`] itself: its tables and their typed indices.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use source::{Diagnostics, Name, Names, Sources, Span};
use target::{Library, Target};

use crate::{
    Derived, Enumeration, Field, Label, LayerId, Layers, Property, Routine, Scope, Symbol, Table,
    Type, Variable, builtin,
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
    /// The name alone, where the source states it.
    pub name_span: OnceLock<Span>,
    /// Library bodies are checked only when reached.
    pub is_library: bool,
    /// It is in another language than Pascal.
    pub is_foreign: bool,
    /// What its interface declares.
    pub scope: Arc<Scope>,
    /// That of its present implementation, which looks through to the interface's.
    whole: RwLock<Arc<Scope>>,
}

impl Unit {
    pub fn new(name: Name, span: Span, is_library: bool) -> Unit {
        let scope = Arc::new(Scope::default());
        let (name_span, whole) = (OnceLock::new(), RwLock::new(scope.clone()));
        Unit { name, span, name_span, is_library, is_foreign: false, whole, scope }
    }

    pub fn foreign(self) -> Unit {
        Unit { is_foreign: true, ..self }
    }

    /// Both sections, once all implementations are read. What other units cannot see is private.
    pub fn whole_scope(&self) -> Arc<Scope> {
        self.whole.read().clone()
    }
}

/// The index of an entry in one of the model's tables.
pub trait Id: Copy {
    fn layer(self, model: &Model) -> LayerId;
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
                    &self.tables.$table[id.0]
                }
            }

            impl Id for $id {
                fn layer(self, model: &Model) -> LayerId {
                    model.tables.$table.layer(self.0)
                }
            }

            impl Model {
                pub fn $add(&self, layer: LayerId, entry: $entry) -> $id {
                    $id(self.tables.$table.add(layer, entry))
                }
            }
        )*

        #[derive(Default)]
        struct Tables {
            $($table: Table<$entry>,)*
        }

        impl Tables {
            fn sweep(&mut self, layers: &Layers) {
                $(self.$table.sweep(layers);)*
            }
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

/// What is known of a program, and what earlier compilations have left that may serve again.
pub struct Model {
    pub target: &'static Target,
    pub library: Library,
    pub class_mode: ClassMode,
    pub names: Names,
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    pub layers: Layers,
    tables: Tables,
    pub(crate) derived: RwLock<FxHashMap<Derived, TypeId>>,
    pub(crate) raised_alignments: RwLock<FxHashMap<VarId, u64>>,
    pub(crate) annotations: crate::attributes::Annotations,
    root_class: OnceLock<TypeId>,
    /// System's whole scope, which is asked too often for a lock.
    system_scope: OnceLock<Arc<Scope>>,
}

impl Model {
    pub fn new(target: &'static Target, library: Library, class_mode: ClassMode) -> Model {
        let model = Model {
            target,
            library,
            class_mode,
            names: Names::default(),
            sources: Sources::default(),
            diagnostics: Diagnostics::default(),
            layers: Layers::default(),
            tables: Tables::default(),
            derived: RwLock::default(),
            raised_alignments: RwLock::default(),
            annotations: Default::default(),
            root_class: OnceLock::new(),
            system_scope: OnceLock::new(),
        };
        let name = model.names.intern("System");
        model.add_unit(LayerId::BASE, Unit::new(name, Span::NONE, true));
        builtin::declare(&model);
        model
    }

    /// Adds a type that must know its own index.
    pub fn add_type_with(&self, layer: LayerId, make: impl FnOnce(TypeId) -> Type) -> TypeId {
        TypeId(self.tables.types.add_with(layer, |index| make(TypeId(index))))
    }

    pub fn layer_of(&self, id: impl Id) -> LayerId {
        id.layer(self)
    }

    pub fn is_live(&self, id: impl Id) -> bool {
        self.layers.is_live(id.layer(self))
    }

    /// Frees the retired layers and the text of all files. Whoever holds an index must first let go
    /// of those that are not live, since they are given out again.
    pub fn sweep(&mut self) {
        self.derived.write().retain(|_, &mut ty| self.is_live(ty));
        self.raised_alignments.write().retain(|&variable, _| self.is_live(variable));
        self.annotations.sweep(self);
        self.tables.sweep(&self.layers);
        self.layers.sweep();
        self.sources.forget_contents();
    }

    /// System's implementation is read only once for a model.
    pub fn set_whole_scope(&self, unit: UnitId, scope: Arc<Scope>) {
        if unit == UnitId::SYSTEM {
            self.system_scope.get_or_init(|| scope.clone());
        }
        *self[unit].whole.write() = scope;
    }

    /// Both of System's sections, once all implementations are read.
    pub fn system_scope(&self) -> &Scope {
        self.system_scope.get().unwrap_or(&self[UnitId::SYSTEM].scope)
    }

    pub fn text(&self, name: Name) -> &str {
        self.names.text(name)
    }

    /// What System declares under `name`, in either section.
    pub fn system_symbol(&self, name: &str) -> Option<Symbol> {
        let entry = self.system_scope().first(self.names.intern_folded(name))?;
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
