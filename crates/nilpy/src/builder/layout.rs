//! How values are stored. Tuples are records; an optional is nil, or a record with a flag if
//! its type has no nil; a string is an AnsiString in UTF-8; objects and closures are counted.

mod bridges;

use std::sync::Arc;

use model::{
    Body, Cell, Convention, Definition, Expr, ExprKind, FieldId, FieldList, Heritage, Model, Owner,
    Parameter, ParameterMode, Path, RoutineId, Signature, StructKind, Structure, Tracing, Type,
    TypeId, TypeKind, UnitId,
};
use ruff_python_ast as ast;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use crate::LAYER;
use crate::loading::Source;
use crate::types::{ClassId, Ty, Types};

/// The type of the hidden last part of a tuple that may be a NamedTuple.
pub const ORIGIN: Ty = Ty::Class(ClassId::OBJECT);

/// The model's types for Python's, each made when it is first asked for.
pub struct Layout<'a> {
    model: &'a Model,
    types: Arc<Types<'a>>,
    library: Option<Library>,
    /// The lengths that NamedTuples have.
    named_lengths: Vec<usize>,
    records: FxHashMap<Ty, TypeId>,
    invokers: FxHashMap<Ty, RoutineId>,
    cells: FxHashMap<TypeId, Cell>,
    tags: FxHashMap<Ty, TypeId>,
    bridges: bridges::Bridges,
    /// The routines whose ints are Python's, and of those the ones whose result is a count.
    unbounded: FxHashSet<RoutineId>,
    counting: FxHashSet<RoutineId>,
    /// Of the routines that closure types and cells come with.
    bodies: Vec<Body>,
}

#[derive(Clone, Copy)]
struct Library {
    /// Owns the types that belong to no module.
    unit: UnitId,
    /// The class that all closures descend from.
    function: TypeId,
}

impl<'a> Layout<'a> {
    pub(super) fn new(model: &'a Model, types: Arc<Types<'a>>) -> Layout<'a> {
        let (named_lengths, records, invokers, cells, tags, bridges, bodies) = Default::default();
        Layout {
            model,
            types,
            library: None,
            named_lengths,
            records,
            invokers,
            cells,
            tags,
            bridges,
            unbounded: FxHashSet::default(),
            counting: FxHashSet::default(),
            bodies,
        }
    }

    pub fn rest_on(&mut self, unit: UnitId, function: TypeId) {
        self.library = Some(Library { unit, function });
    }

    fn library(&self) -> Library {
        self.library.expect("the builtins are declared first")
    }

    pub fn note_named_tuples(&mut self, sources: &[Source]) {
        self.named_lengths = sources.iter().flat_map(|source| named_lengths(source.body)).collect();
    }

    pub fn note_unbounded(&mut self, routine: RoutineId, is_count: bool) {
        self.unbounded.insert(routine);
        self.counting.extend(is_count.then_some(routine));
    }

    pub fn is_unbounded(&self, routine: RoutineId) -> bool {
        self.unbounded.contains(&routine)
    }

    pub fn counts(&self, routine: RoutineId) -> bool {
        self.counting.contains(&routine)
    }

    /// Whether the class is that of some closures.
    pub fn is_function_class(&self, class: TypeId) -> bool {
        self.model.lineage(class).any(|it| it.ty == self.library().function)
    }

    pub fn take_bodies(&mut self) -> Vec<Body> {
        std::mem::take(&mut self.bodies)
    }

    pub fn stored(&mut self, ty: Ty) -> TypeId {
        match ty {
            Ty::Unknown | Ty::None => TypeId::POINTER,
            Ty::Bool => TypeId::BOOLEAN,
            Ty::Int => TypeId::I64,
            Ty::Float => TypeId::DOUBLE,
            Ty::Str => TypeId::ANSI_STRING,
            Ty::Optional(row) if self.types.first(row).has_nil() => {
                self.stored(self.types.first(row))
            }
            Ty::Tuple(_) | Ty::Optional(_) => self.record(ty),
            Ty::Pointer(row) => {
                let target = self.stored(self.types.first(row));
                self.model.pointer_to(target)
            }
            Ty::Function(_) => self.model.counted(self.library().function),
            Ty::Callable(_) => {
                let invoke = self.invoker(ty);
                self.model.counted(self.model[invoke].owner_type().unwrap_or(TypeId::ERROR))
            }
            // Pascal may free its own objects at any time, so they are never looked at unasked.
            Ty::Object(class) if self.is_borrowed(class) => self.types[class].ty,
            Ty::Object(class) => self.model.counted(self.types[class].ty),
            Ty::Class(class) => self.model.class_ref_of(self.types[class].ty),
            Ty::Pascal(ty) => ty,
        }
    }

    fn is_borrowed(&self, class: ClassId) -> bool {
        class != ClassId::OBJECT && !self.model.is_counted_class(self.types[class].ty)
    }

    pub fn is_managed(&mut self, ty: Ty) -> bool {
        let stored = self.stored(ty);
        self.model.is_managed(stored)
    }

    /// The field of a tuple's part. An optional's flag is part 0, and its value part 1.
    pub(super) fn record_field(&mut self, ty: Ty, index: usize) -> FieldId {
        let record = self.record(ty);
        self.model.definition(record).expect("it is defined when made").fields.fields[index]
    }

    fn record(&mut self, ty: Ty) -> TypeId {
        if let Some(&record) = self.records.get(&ty) {
            return record;
        }
        let mut parts = self.types.components(ty);
        let path = match ty {
            Ty::Optional(_) => self.instance_path("optional", &parts),
            _ => self.instance_path("tuple", &parts),
        };
        if matches!(ty, Ty::Optional(_)) || parts.is_empty() {
            parts.insert(0, Ty::Bool);
        }
        if matches!(ty, Ty::Tuple(_))
            && self.named_lengths.contains(&self.types.components(ty).len())
        {
            parts.push(ORIGIN);
        }
        let parts: Vec<TypeId> = parts.into_iter().map(|part| self.stored(part)).collect();
        let model = self.model;
        let record = model.add_type_with(LAYER, |record| {
            let structure = Structure::new(StructKind::Record, record);
            let fields = parts.iter().enumerate();
            let fields =
                fields.map(|(n, &ty)| model.add_hidden_field(LAYER, record, &format!("_{n}"), ty));
            let fields = FieldList { fields: fields.collect(), ..FieldList::default() };
            let _ = structure.heritage.set(Heritage::default());
            let _ = structure.definition.set(Definition { fields, ..Definition::default() });
            Type::new(TypeKind::Struct(Arc::new(structure)), path)
        });
        self.records.insert(ty, record);
        record
    }

    /// The abstract method through which values of a callable type are called.
    pub fn invoker(&mut self, ty: Ty) -> RoutineId {
        if let Some(&invoke) = self.invokers.get(&ty) {
            return invoke;
        }
        let mut parameters = self.types.components(ty);
        let path = self.instance_path("function", &parameters);
        let result = parameters.pop().unwrap_or(Ty::None);
        let names: Vec<String> = (0..parameters.len()).map(|n| format!("_{n}")).collect();
        let signature =
            self.model_signature(names.iter().map(String::as_str).zip(parameters), result);
        let parent = self.library().function;
        let invoke = self.model.add_closure_type(LAYER, path, parent, signature, &mut self.bodies);
        self.invokers.insert(ty, invoke);
        self.unbounded.insert(invoke);
        invoke
    }

    pub fn cell(&mut self, ty: TypeId) -> Cell {
        if let Some(&cell) = self.cells.get(&ty) {
            return cell;
        }
        let path = Path { arguments: [ty].into(), ..self.instance_path("cell", &[]) };
        let cell = self.model.add_cell(LAYER, path, ty, &mut self.bodies);
        if !self.model.visits(Expr::new(ExprKind::Zero, ty, Span::NONE)).is_empty() {
            self.bodies.extend(self.model.add_tracer(cell.class, &[], Tracing::default()));
        }
        self.cells.insert(ty, cell);
        cell
    }

    /// Arguments are borrowed, and results are owned.
    pub fn model_signature<'n>(
        &mut self,
        parameters: impl Iterator<Item = (&'n str, Ty)>,
        result: Ty,
    ) -> Signature {
        let model = self.model;
        let parameters = parameters.map(|(name, ty)| {
            let ty = model.borrowed(self.stored(ty));
            let is_large = model.is_managed(ty) || model.is_record(ty);
            let mode = if is_large { ParameterMode::Const } else { ParameterMode::Value };
            Parameter {
                name: model.names.intern(name),
                span: Span::NONE,
                ty,
                mode,
                default: None,
                is_universal: false,
            }
        });
        Signature {
            parameters: parameters.collect(),
            result: if result == Ty::None { TypeId::VOID } else { self.stored(result) },
            convention: Convention::Register,
            varargs: false,
        }
    }

    fn instance_path(&mut self, name: &str, arguments: &[Ty]) -> Path {
        let unit = self.library().unit;
        let path = Path::new(unit, Owner::Unit(unit), Some(self.model.names.intern(name)), 0);
        Path { arguments: self.tags(arguments), ..path }
    }

    /// Model types that stand for Python's in symbol names. Several types may be stored alike.
    pub fn tags(&mut self, types: &[Ty]) -> Box<[TypeId]> {
        types.iter().map(|&ty| self.tag(ty)).collect()
    }

    fn tag(&mut self, ty: Ty) -> TypeId {
        let name = match ty {
            Ty::Function(shape) => &format!("shape{}", shape.0),
            Ty::Unknown => "unknown",
            Ty::None => "none",
            Ty::Optional(_) => "maybe",
            Ty::Pointer(_) => "pointer",
            _ => return self.model.borrowed(self.stored(ty)),
        };
        if let Some(&tag) = self.tags.get(&ty) {
            return tag;
        }
        let path = self.instance_path(name, &self.types.components(ty));
        let tag = self.model.add_type(LAYER, Type::new(TypeKind::Void, path));
        self.tags.insert(ty, tag);
        tag
    }

    /// The hidden part of a tuple, if it has one.
    pub fn origin_field(&mut self, ty: Ty) -> Option<FieldId> {
        let count = Some(self.types.components(ty).len())
            .filter(|&it| it > 0 && matches!(ty, Ty::Tuple(_)))?;
        let record = self.stored(ty);
        self.model.definition(record)?.fields.fields.get(count).copied()
    }

    /// Whether a value of this plain tuple type may be a NamedTuple.
    pub fn may_be_named(&mut self, ty: Ty) -> bool {
        self.origin_field(ty).is_some()
            || self.types.arguments_of(ty, "tuple").is_some() && !self.named_lengths.is_empty()
    }
}

/// The lengths of a module's NamedTuples. They are needed before any tuple is laid out.
fn named_lengths(body: &[ast::Stmt]) -> impl Iterator<Item = usize> {
    let is_marker = |base: &ast::Expr| match base {
        ast::Expr::Attribute(it) => it.attr.as_str() == "NamedTuple",
        _ => base.as_name_expr().is_some_and(|it| it.id == "NamedTuple"),
    };
    crate::rewriting::all_classes(body)
        .into_iter()
        .filter(move |class| class.bases().iter().any(is_marker))
        .map(|class| class.body.iter().filter(|it| it.is_ann_assign_stmt()).count())
}
