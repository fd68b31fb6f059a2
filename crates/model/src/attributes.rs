//! Attributes, and which members of a type its type data describe.
//!
//! An attribute is a call of a constructor. Each has a routine of its own that makes the call, and
//! type data point to that. Few types have any of this, so it lies beside the types' table.

use std::sync::Arc;

use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::{
    Body, Convention, Expr, ExprKind, FieldId, LayerId, Model, Owner, Path, PropertyId, Routine,
    RoutineFlags, RoutineId, Signature, Stmt, Storage, TypeId, VarId, Variable, Visibility,
};

/// What an attribute stands before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attributed {
    Type(TypeId),
    Field(FieldId),
    Property(PropertyId),
    Method(RoutineId),
    /// By its place in the method's signature.
    Parameter(RoutineId, usize),
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub constructor: RoutineId,
    /// `Class.Create(..)`, whose type is the attribute's class.
    pub call: Expr,
    /// For type data: one for each parameter. A short string is as long as it was written.
    pub arguments: Vec<Expr>,
    /// Those that the call needs.
    pub temporaries: Vec<VarId>,
}

/// A set of System's `TVisibilityClass`, which does not tell `strict` apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visibilities(pub u8);

impl Visibilities {
    /// The `TVisibilityClass`.
    pub fn class_of(visibility: Visibility) -> u8 {
        match visibility {
            Visibility::StrictPrivate | Visibility::Private => 0,
            Visibility::StrictProtected | Visibility::Protected => 1,
            Visibility::Public => 2,
            Visibility::Published => 3,
        }
    }

    pub fn contains(self, visibility: Visibility) -> bool {
        self.0 & 1 << Visibilities::class_of(visibility) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// What `{$RTTI}` asks to be described of a class or a record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    pub fields: Visibilities,
    pub methods: Visibilities,
    pub properties: Visibilities,
}

#[derive(Default)]
struct OfType {
    exposure: Option<Exposure>,
    makers: FxHashMap<Attributed, Vec<RoutineId>>,
    attributes: FxHashMap<RoutineId, Arc<Attribute>>,
}

#[derive(Default)]
pub(crate) struct Annotations(RwLock<FxHashMap<TypeId, OfType>>);

impl Annotations {
    pub fn sweep(&self, model: &Model) {
        self.0.write().retain(|&ty, _| model.is_live(ty));
    }

    fn of<T>(&self, ty: TypeId, ask: impl FnOnce(&OfType) -> Option<T>) -> Option<T> {
        ask(self.0.read().get(&ty)?)
    }
}

impl Attributed {
    /// The type that it is, or is a member of.
    fn holder(self, model: &Model) -> Option<TypeId> {
        match self {
            Attributed::Type(ty) => Some(ty),
            Attributed::Field(field) => Some(model[field].owner),
            Attributed::Property(property) => model[property].owner,
            Attributed::Method(method) | Attributed::Parameter(method, _) => {
                model[method].owner_type()
            }
        }
    }

    /// Call it while the type is declared.
    pub fn add(self, model: &Model, attribute: Attribute) {
        let Some(ty) = self.holder(model) else { return };
        let mut all = model.annotations.0.write();
        let own = all.entry(ty).or_default();
        let maker = new_maker(model, ty, own.attributes.len() as u32, &attribute.call);
        own.makers.entry(self).or_default().push(maker);
        own.attributes.insert(maker, Arc::new(attribute));
    }

    /// In the order in which they are written, each after the routine that makes an instance.
    pub fn attributes(self, model: &Model) -> Vec<(RoutineId, Arc<Attribute>)> {
        let listed = |own: &OfType| {
            let makers = own.makers.get(&self)?.iter();
            Some(makers.map(|&maker| (maker, own.attributes[&maker].clone())).collect())
        };
        self.holder(model).and_then(|ty| model.annotations.of(ty, listed)).unwrap_or_default()
    }
}

fn new_maker(model: &Model, ty: TypeId, serial: u32, call: &Expr) -> RoutineId {
    let name = Some(model.names.intern("$attribute"));
    let (parameters, convention) = (Vec::new(), Convention::Register);
    let path = Path::new(model[ty].path.unit, Owner::Type(ty), name, serial);
    let signature = Signature { parameters, result: call.ty, convention, varargs: false };
    let routine = Routine::synthesized(path, call.span, signature, RoutineFlags::empty());
    model.add_routine(model.layer_of(ty), routine)
}

impl Model {
    /// The body of the routine that makes an attribute's instance; `None` for any other routine.
    pub fn attribute_body(&self, maker: RoutineId, layer: LayerId) -> Option<Body> {
        let owner = self[maker].owner_type()?;
        let attribute = self.annotations.of(owner, |own| own.attributes.get(&maker).cloned())?;
        let Attribute { call, temporaries, .. } = Attribute::clone(&attribute);
        let (ty, span, name) = (call.ty, call.span, Some(self.names.intern("Result")));
        let path = Path::new(self[maker].path.unit, Owner::Routine(maker), name, 0);
        let (storage, initial, aliases) = (Storage::Result, Default::default(), Vec::new());
        let result =
            self.add_variable(layer, Variable { path, span, ty, storage, initial, aliases });
        Some(Body {
            routine: maker,
            receiver: None,
            parameters: Vec::new(),
            result: Some(result),
            locals: temporaries,
            statements: vec![Stmt::assign(Expr::new(ExprKind::Variable(result), ty, span), call)],
            nested: Vec::new(),
            block: span,
            end: span,
        })
    }

    /// Whether the type or any of its members has an attribute.
    pub fn has_attributes(&self, ty: TypeId) -> bool {
        self.annotations.of(ty, |own| Some(!own.attributes.is_empty())).unwrap_or(false)
    }

    pub fn set_exposure(&self, ty: TypeId, exposure: Exposure) {
        self.annotations.0.write().entry(ty).or_default().exposure = Some(exposure);
    }

    /// `None` unless `{$RTTI}` held for the type or an ancestor.
    pub fn exposure(&self, ty: TypeId) -> Option<Exposure> {
        self.annotations.of(self.structure(ty)?.ty, |own| own.exposure)
    }
}
