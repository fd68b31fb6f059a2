//! Records, objects, classes, interfaces and helpers, and their fields and properties.

use std::sync::OnceLock;

use source::{Name, Span};

use crate::{
    Expr, FieldId, Model, Parameter, PropertyId, RoutineId, Scope, StructLayout, Symbol, TypeId,
    TypeKind, VarId, Visibility,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StructKind {
    Record,
    /// An old-style object: a record with inheritance.
    Object,
    Class,
    /// COM interfaces are counted; CORBA interfaces are not.
    Interface {
        counted: bool,
    },
    Helper,
}

/// A type with members. It is filled in as its declaration is checked: a forward declaration
/// has neither heritage nor definition.
#[derive(Debug)]
pub struct Structure {
    pub kind: StructKind,
    /// The type that declared it; copies made with `type` share the structure.
    pub ty: TypeId,
    /// Its own members, without the inherited ones.
    pub members: Scope,
    pub heritage: OnceLock<Heritage>,
    pub definition: OnceLock<Definition>,
    /// Whether it was declared as a counted class; ask [`Model::is_counted_class`].
    pub(crate) is_counted: bool,
    /// See [`Model::add_tracer`].
    pub(crate) tracer: OnceLock<RoutineId>,
    pub(crate) layout: OnceLock<StructLayout>,
    pub(crate) slots: OnceLock<Vec<RoutineId>>,
}

impl Structure {
    pub fn new(kind: StructKind, ty: TypeId) -> Structure {
        Structure {
            kind,
            ty,
            members: Scope::default(),
            heritage: OnceLock::new(),
            definition: OnceLock::new(),
            is_counted: false,
            tracer: OnceLock::new(),
            layout: OnceLock::new(),
            slots: OnceLock::new(),
        }
    }

    pub fn parent(&self) -> Option<TypeId> {
        self.heritage.get()?.parent
    }
}

/// What the header of a declaration says.
#[derive(Debug, Default)]
pub struct Heritage {
    pub parent: Option<TypeId>,
    /// The interfaces that a class lists itself.
    pub interfaces: Vec<TypeId>,
    /// The type that a helper extends.
    pub extended: Option<TypeId>,
    /// An interface's GUID, as it lies in memory.
    pub guid: Option<[u8; 16]>,
    /// An interface's name for look-up by string: its GUID in capitals, or a CORBA name.
    pub id_text: Option<String>,
    /// Declared under `{$M+}`, or descended from such a type.
    pub publishes: bool,
    /// Declared with `reference to`: an interface whose one method, Invoke, is called as a routine is.
    pub is_function_reference: bool,
    /// Declared as a `dispinterface`.
    pub is_dispatched: bool,
    pub is_sealed: bool,
    pub is_abstract: bool,
}

#[derive(Debug, Default)]
pub struct Definition {
    pub fields: FieldList,
    pub packing: Packing,
    /// No field is aligned to fewer bytes than this.
    pub least_align: u64,
    /// From `end align N`. It replaces the alignment that the fields ask for.
    pub written_align: Option<u64>,
    /// MacPas aligns them to two bytes.
    pub aligns_short_strings: bool,
    /// Its own methods of every kind, in order of declaration.
    pub methods: Vec<RoutineId>,
    /// Its own properties, redeclared ones included, in order of declaration.
    pub properties: Vec<PropertyId>,
    /// One for each of [`Heritage::interfaces`], in that order.
    pub implementations: Vec<InterfaceImplementation>,
    pub management: Management,
}

impl Definition {
    /// The implementation whose table, and whose word in the instance, the one at `index` uses:
    /// the longest that begins with the same methods. `None` if it is delegated.
    pub fn table_holder(&self, index: usize) -> Option<usize> {
        let own = self.implementations[index].via.methods()?;
        let tables = self.implementations.iter().enumerate().rev();
        let tables = tables.filter_map(|(index, each)| Some((index, each.via.methods()?)));
        let longest =
            tables.filter(|(_, all)| all.starts_with(own)).max_by_key(|(_, all)| all.len());
        Some(longest?.0)
    }
}

/// A record's management operators.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Management {
    pub initialize: Option<RoutineId>,
    pub finalize: Option<RoutineId>,
    pub add_ref: Option<RoutineId>,
    pub copy: Option<RoutineId>,
    /// Delphi's, which takes the target first.
    pub assign: Option<RoutineId>,
    /// They are spelled as in Delphi, where every copy is initialised and then assigned to.
    pub follows_delphi: bool,
}

/// Fields in order, then the alternatives of a variant part, which overlap.
#[derive(Debug, Default)]
pub struct FieldList {
    pub fields: Vec<FieldId>,
    /// The last of the fields, if it tells which variant is in use.
    pub tag: Option<FieldId>,
    pub variants: Vec<FieldList>,
    /// The values of the tag for which this list is the variant.
    pub labels: Vec<std::ops::RangeInclusive<i128>>,
}

impl FieldList {
    /// Every field, those of all variants included, in order of declaration.
    pub fn flatten(&self) -> Vec<FieldId> {
        let variants = self.variants.iter().flat_map(FieldList::flatten);
        self.fields.iter().copied().chain(variants).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Packing {
    #[default]
    Natural,
    /// No field is aligned to more bytes than this; `packed` is 1.
    AtMost(u64),
    C,
    /// Whatever has more than one byte is aligned to two.
    Mac68k,
    Bits,
}

#[derive(Debug)]
pub struct InterfaceImplementation {
    pub interface: TypeId,
    pub via: Via,
}

#[derive(Debug)]
pub enum Via {
    /// The class's method for each slot of the interface. A virtual one dispatches.
    Methods(Vec<RoutineId>),
    /// A property with `implements`, of an interface or a class type.
    Delegate(PropertyId),
}

impl Via {
    pub fn methods(&self) -> Option<&[RoutineId]> {
        match self {
            Via::Methods(methods) => Some(methods),
            Via::Delegate(_) => None,
        }
    }
}

#[derive(Debug)]
pub struct Field {
    pub name: Name,
    pub span: Span,
    pub ty: TypeId,
    pub owner: TypeId,
    pub visibility: Visibility,
    /// Set by layout; read it with [`Model::field_position`].
    pub position: OnceLock<crate::FieldPosition>,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: Name,
    pub span: Span,
    pub ty: TypeId,
    /// `None` for a unit's property.
    pub owner: Option<TypeId>,
    pub visibility: Visibility,
    pub is_class: bool,
    /// Those in brackets.
    pub parameters: Vec<Parameter>,
    /// The constant of `index`, passed to accessors after the parameters.
    pub index: Option<Expr>,
    pub read: Option<Accessor>,
    pub write: Option<Accessor>,
    pub stored: Stored,
    /// The value of `default`, as RTTI holds it.
    pub default: Option<i32>,
    /// Reached by indexing the instance itself.
    pub is_default: bool,
}

#[derive(Clone, Debug)]
pub enum Accessor {
    /// A field of the instance, or a part of one.
    Field(FieldId, Vec<Selector>),
    /// A class variable or a unit's, or a part of one.
    Variable(VarId, Vec<Selector>),
    Routine(RoutineId),
}

#[derive(Clone, Copy, Debug)]
pub enum Selector {
    Field(FieldId),
    Index(i128),
}

#[derive(Clone, Debug)]
pub enum Stored {
    Constant(bool),
    Ask(Accessor),
}

impl Model {
    pub fn structure(&self, ty: TypeId) -> Option<&Structure> {
        match self.kind(ty) {
            TypeKind::Struct(structure) => Some(structure),
            _ => None,
        }
    }

    pub fn struct_kind(&self, ty: TypeId) -> Option<StructKind> {
        self.structure(ty).map(|structure| structure.kind)
    }

    pub fn heritage(&self, ty: TypeId) -> Option<&Heritage> {
        self.structure(ty)?.heritage.get()
    }

    pub fn definition(&self, ty: TypeId) -> Option<&Definition> {
        self.structure(ty)?.definition.get()
    }

    pub fn is_class(&self, ty: TypeId) -> bool {
        self.struct_kind(ty) == Some(StructKind::Class)
    }

    pub fn is_interface(&self, ty: TypeId) -> bool {
        matches!(self.struct_kind(ty), Some(StructKind::Interface { .. }))
    }

    /// A record or an old-style object: its variables hold the fields themselves.
    pub fn is_record(&self, ty: TypeId) -> bool {
        matches!(self.struct_kind(ty), Some(StructKind::Record | StructKind::Object))
    }

    /// Whether a value is, or has in it, a record whose operators follow Delphi's rules.
    pub fn is_custom_managed(&self, ty: TypeId) -> bool {
        if let Some(array) = self.array(ty) {
            return self.is_custom_managed(array.element);
        }
        let mut definitions = self.lineage(ty).filter_map(|it| it.definition.get());
        self.is_record(ty)
            && self.is_managed(ty)
            && definitions.any(|it| {
                it.management.follows_delphi
                    || it.fields.flatten().into_iter().any(|it| self.is_custom_managed(self[it].ty))
            })
    }

    pub fn parent(&self, ty: TypeId) -> Option<TypeId> {
        self.structure(ty)?.parent()
    }

    /// The structure of `ty`, then those of its ancestors.
    pub fn lineage(&self, ty: TypeId) -> impl Iterator<Item = &Structure> {
        std::iter::successors(self.structure(ty), |child| self.structure(child.parent()?))
    }

    /// The number of steps from `ty` up to `ancestor`, 0 for the type itself.
    pub fn descent(&self, ty: TypeId, ancestor: TypeId) -> Option<usize> {
        let ancestor = self.structure(ancestor)?.ty;
        let steps = self.lineage(ty).position(|structure| structure.ty == ancestor);
        // A class that is only declared forward is at least a TObject.
        steps.or_else(|| (self.is_class(ty) && Some(ancestor) == self.root_class()).then_some(1))
    }

    pub fn descends_from(&self, ty: TypeId, ancestor: TypeId) -> bool {
        self.descent(ty, ancestor).is_some()
    }

    /// The nearest class in the lineage that lists `interface`, and its place in that list.
    pub fn implementor(&self, class: TypeId, interface: TypeId) -> Option<(TypeId, usize)> {
        let interface = self.structure(interface)?.ty;
        self.lineage(class).find_map(|structure| {
            let listed = &structure.heritage.get()?.interfaces;
            Some((structure.ty, listed.iter().position(|&listed| listed == interface)?))
        })
    }

    /// The nearest member called `name`, for members that the compiler knows by name.
    pub fn member(&self, ty: TypeId, name: &str) -> Option<Symbol> {
        let name = self.names.intern_folded(name);
        self.lineage(ty).find_map(|structure| Some(structure.members.first(name)?.symbol))
    }

    pub fn method_named(&self, ty: TypeId, name: &str) -> Option<RoutineId> {
        match self.member(ty, name)? {
            Symbol::Routine(routine) => Some(routine),
            _ => None,
        }
    }

    /// The nearest destructor that takes no arguments.
    pub fn plain_destructor(&self, ty: TypeId) -> Option<RoutineId> {
        let definitions = self.lineage(ty).filter_map(|each| each.definition.get());
        definitions.flat_map(|definition| &definition.methods).copied().find(|&routine| {
            self[routine].kind == crate::RoutineKind::Destructor
                && self[routine].signature.parameters.is_empty()
        })
    }

    pub fn field_named(&self, ty: TypeId, name: &str) -> Option<FieldId> {
        match self.member(ty, name)? {
            Symbol::Field(field) => Some(field),
            _ => None,
        }
    }
}
