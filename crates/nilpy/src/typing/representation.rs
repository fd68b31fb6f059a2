//! How values are stored. Tuples are records; an optional is nil, or a record with a flag if
//! its type has no nil; a string is an AnsiString in UTF-8; objects and closures are counted.

use std::sync::Arc;

use model::{
    Cell, Convention, Definition, FieldId, FieldList, Heritage, Owner, Parameter, ParameterMode,
    Path, RoutineId, Signature, StructKind, Structure, Type, TypeId, TypeKind,
};
use rustc_hash::FxHashMap;
use source::Span;

use crate::LAYER;
use crate::checker::Checker;
use crate::declarations::ClassId;
use crate::typing::Ty;

#[derive(Default)]
pub struct Representations {
    records: FxHashMap<Ty, TypeId>,
    invokers: FxHashMap<Ty, RoutineId>,
    cells: FxHashMap<TypeId, Cell>,
    tags: FxHashMap<Ty, TypeId>,
}

impl Checker<'_> {
    pub fn stored(&mut self, ty: Ty) -> TypeId {
        match ty {
            Ty::Unknown | Ty::None => TypeId::POINTER,
            Ty::Bool => TypeId::BOOLEAN,
            Ty::Int => TypeId::I64,
            Ty::Float => TypeId::DOUBLE,
            Ty::Str => TypeId::ANSI_STRING,
            Ty::Optional(row) if self.has_nil(self.rows.first(row)) => {
                self.stored(self.rows.first(row))
            }
            Ty::Tuple(_) | Ty::Optional(_) => self.record(ty),
            Ty::Pointer(row) => {
                let target = self.stored(self.rows.first(row));
                self.model.pointer_to(target)
            }
            Ty::Callable(_) => {
                let invoke = self.invoker(ty);
                self.model.counted(self.model[invoke].owner_type().unwrap_or(TypeId::ERROR))
            }
            // Pascal may free its own objects at any time, so they are never looked at unasked.
            Ty::Object(class) if self.is_borrowed(class) => self[class].ty,
            Ty::Object(class) => self.model.counted(self[class].ty),
            Ty::Class(class) => self.model.class_ref_of(self[class].ty),
            Ty::Pascal(ty) => ty,
        }
    }

    fn is_borrowed(&self, class: ClassId) -> bool {
        class != ClassId::OBJECT && !self.model.is_counted_class(self[class].ty)
    }

    pub fn has_nil(&self, ty: Ty) -> bool {
        matches!(ty, Ty::Object(_) | Ty::Class(_) | Ty::Callable(_) | Ty::Unknown | Ty::None)
    }

    pub fn is_managed(&mut self, ty: Ty) -> bool {
        let stored = self.stored(ty);
        self.model.is_managed(stored)
    }

    /// The field of a tuple's part. An optional's flag is part 0, and its value part 1.
    pub fn record_field(&mut self, ty: Ty, index: usize) -> FieldId {
        let record = self.record(ty);
        self.model.definition(record).expect("it is defined when made").fields.fields[index]
    }

    fn record(&mut self, ty: Ty) -> TypeId {
        if let Some(&record) = self.representations.records.get(&ty) {
            return record;
        }
        let (name, mut parts) = ("tuple", self.components(ty));
        let path = match ty {
            Ty::Optional(_) => self.instance_path("optional", &parts),
            _ => self.instance_path(name, &parts),
        };
        if matches!(ty, Ty::Optional(_)) || parts.is_empty() {
            parts.insert(0, Ty::Bool);
        }
        if matches!(ty, Ty::Tuple(_))
            && self.program.named_lengths.contains(&self.components(ty).len())
        {
            parts.push(super::ORIGIN);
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
        self.representations.records.insert(ty, record);
        record
    }

    /// The abstract method through which values of a callable type are called.
    pub fn invoker(&mut self, ty: Ty) -> RoutineId {
        if let Some(&invoke) = self.representations.invokers.get(&ty) {
            return invoke;
        }
        let mut parameters = self.components(ty);
        let path = self.instance_path("function", &parameters);
        let result = parameters.pop().unwrap_or(Ty::None);
        let names: Vec<String> = (0..parameters.len()).map(|n| format!("_{n}")).collect();
        let signature =
            self.model_signature(names.iter().map(String::as_str).zip(parameters), result);
        let mut bodies = Vec::new();
        let parent = self.builtin_class("_function", &[]).unwrap_or(ClassId::OBJECT);
        self.define_class(parent);
        let invoke =
            self.model.add_closure_type(LAYER, path, self[parent].ty, signature, &mut bodies);
        self.add_bodies(bodies);
        self.representations.invokers.insert(ty, invoke);
        invoke
    }

    pub fn cell(&mut self, ty: TypeId) -> Cell {
        if let Some(&cell) = self.representations.cells.get(&ty) {
            return cell;
        }
        let path = Path { arguments: [ty].into(), ..self.instance_path("cell", &[]) };
        let mut bodies = Vec::new();
        let cell = self.model.add_cell(LAYER, path, ty, &mut bodies);
        self.add_bodies(bodies);
        self.representations.cells.insert(ty, cell);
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
        let unit = self.modules[0].unit;
        let path = Path::new(unit, Owner::Unit(unit), Some(self.model.names.intern(name)), 0);
        Path { arguments: self.tags(arguments), ..path }
    }

    /// Model types that stand for Python's in symbol names. Several types may be stored alike.
    pub fn tags(&mut self, types: &[Ty]) -> Box<[TypeId]> {
        types.iter().map(|&ty| self.tag(ty)).collect()
    }

    fn tag(&mut self, ty: Ty) -> TypeId {
        let name = match ty {
            Ty::Unknown => "unknown",
            Ty::None => "none",
            Ty::Optional(_) => "maybe",
            Ty::Pointer(_) => "pointer",
            _ => return self.model.borrowed(self.stored(ty)),
        };
        if let Some(&tag) = self.representations.tags.get(&ty) {
            return tag;
        }
        let path = self.instance_path(name, &self.components(ty));
        let tag = self.model.add_type(LAYER, Type::new(TypeKind::Void, path));
        self.representations.tags.insert(ty, tag);
        tag
    }
}
