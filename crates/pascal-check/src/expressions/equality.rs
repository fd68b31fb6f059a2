//! When two types count as the same: for `var` parameters, overrides and procedural values.

use model::{
    CODE_PAGE_DEFAULT, CODE_PAGE_NONE, CodePage, FileKind, Model, OrdinalKind, Owner, Parameter,
    Signature, StringKind, TypeId, TypeKind,
};

use crate::dialect::Dialect;

/// Pointer and procedural types may refer to themselves; this deep, they are taken as equal.
const MAX_DEPTH: u32 = 16;

pub fn are_equal(model: &Model, left: TypeId, right: TypeId) -> bool {
    Comparer::strict(model).types(left, right)
}

/// The same modes and equal types, parameter by parameter. Results are not compared.
pub fn have_equal_parameters(model: &Model, left: &Signature, right: &Signature) -> bool {
    Comparer::strict(model).parameters(left, right)
}

/// Whether a routine of one signature can stand for the other.
pub fn have_equal_signatures(model: &Model, left: &Signature, right: &Signature) -> bool {
    Comparer::strict(model).signatures(left, right)
}

fn have_one_source(model: &Model, left: Owner, right: Owner) -> bool {
    let (Owner::Type(left), Owner::Type(right)) = (left, right) else { return left == right };
    let (left, right) = (&model[left].path, &model[right].path);
    left.name.is_some()
        && (left.name, left.serial) == (right.name, right.serial)
        && have_one_source(model, left.owner, right.owner)
}

#[derive(Clone, Copy)]
struct Comparer<'m> {
    model: &'m Model,
    depth: u32,
    /// What the default code page stands for. If it is given, RawByteString equals any AnsiString.
    default_page: Option<CodePage>,
}

impl<'m> Comparer<'m> {
    fn strict(model: &'m Model) -> Self {
        Comparer { model, depth: 0, default_page: None }
    }

    fn code_pages(self, left: CodePage, right: CodePage) -> bool {
        let Some(default) = self.default_page else { return left == right };
        let meant = |page| if page == CODE_PAGE_DEFAULT { default } else { page };
        left == CODE_PAGE_NONE || right == CODE_PAGE_NONE || meant(left) == meant(right)
    }

    fn types(self, left: TypeId, right: TypeId) -> bool {
        use TypeKind as Kind;
        if left == right || self.depth > MAX_DEPTH {
            return true;
        }
        let (model, inner) = (self.model, Comparer { depth: self.depth + 1, ..self });
        let both = |part: fn(&Model, TypeId) -> Option<TypeId>| {
            part(model, left).zip(part(model, right)).is_some_and(|(a, b)| inner.types(a, b))
        };
        match (model.kind(left), model.kind(right)) {
            (Kind::Error | Kind::Parameter, _) | (_, Kind::Error | Kind::Parameter) => true,
            (Kind::Ordinal(a), Kind::Ordinal(b)) => a == b,
            (Kind::Real(a), Kind::Real(b)) => a == b,
            (&Kind::String(StringKind::Ansi(a)), &Kind::String(StringKind::Ansi(b))) => {
                self.code_pages(a, b)
            }
            (Kind::String(a), Kind::String(b)) => a == b || a.is_same_utf16(*b),
            (Kind::Pointer(_), Kind::Pointer(_)) => both(Model::pointee),
            (Kind::ClassRef(_), Kind::ClassRef(_)) => both(Model::referenced_class),
            (Kind::Array(a), Kind::Array(b)) => {
                (a.low, a.high, a.element_bits) == (b.low, b.high, b.element_bits)
                    && have_one_base(model, a.index, b.index)
                    && both(Model::element)
            }
            (Kind::DynArray(_), Kind::DynArray(_)) => both(Model::element),
            (Kind::OpenArray { .. }, Kind::OpenArray { .. }) => both(Model::element),
            (Kind::Set(a), Kind::Set(b)) => {
                (a.base, a.size) == (b.base, b.size) && inner.types(a.element, b.element)
            }
            (Kind::File(FileKind::Typed(a)), Kind::File(FileKind::Typed(b))) => inner.types(*a, *b),
            (Kind::File(a), Kind::File(b)) => a == b,
            (Kind::Variant { ole: a }, Kind::Variant { ole: b }) => a == b,
            (Kind::Procedure(a), Kind::Procedure(b)) => {
                a.context == b.context && inner.signatures(&a.signature, &b.signature)
            }
            _ if let Some((a, b)) = model.invoke_of(left).zip(model.invoke_of(right)) => {
                inner.signatures(&model[a].signature, &model[b].signature)
            }
            (Kind::Struct(a), Kind::Struct(b)) => a.ty == b.ty || inner.instances(a.ty, b.ty),
            _ => false,
        }
    }

    /// Instances of one generic are equal if their arguments are.
    fn instances(self, left: TypeId, right: TypeId) -> bool {
        let (left, right) = (&self.model[left].path, &self.model[right].path);
        !left.arguments.is_empty()
            && (left.owner, left.name, left.serial) == (right.owner, right.name, right.serial)
            && left.arguments.iter().zip(&right.arguments).all(|(&a, &b)| self.types(a, b))
    }

    fn parameters(self, left: &Signature, right: &Signature) -> bool {
        let mut pairs = left.parameters.iter().zip(&right.parameters);
        let is_universal = |a: &Parameter, b: &Parameter| {
            (a.is_universal || b.is_universal)
                // A real travels in another register.
                && (a.mode.is_variable() || self.model.real(a.ty).is_some() == self.model.real(b.ty).is_some())
                && self.model.size_of(a.ty) == self.model.size_of(b.ty)
        };
        left.parameters.len() == right.parameters.len()
            && pairs
                .all(|(a, b)| a.mode == b.mode && (self.types(a.ty, b.ty) || is_universal(a, b)))
    }

    fn signatures(self, left: &Signature, right: &Signature) -> bool {
        (left.convention, left.varargs) == (right.convention, right.varargs)
            && self.types(left.result, right.result)
            && self.parameters(left, right)
    }
}

/// Whether both are integers, booleans, characters of one width, or parts of one enumeration.
pub fn have_one_base(model: &Model, left: TypeId, right: TypeId) -> bool {
    let base = |ty| match model.ordinal_kind(ty) {
        Some(OrdinalKind::CBoolean) => Some(OrdinalKind::Boolean),
        kind => kind,
    };
    base(left).is_some() && base(left) == base(right)
}

/// The type that an ordinal type is a subrange of; Int64 or QWord for integers.
pub fn base_type(model: &Model, ty: TypeId) -> TypeId {
    let Some(ordinal) = model.ordinal(ty) else { return ty };
    match ordinal.kind {
        OrdinalKind::Integer if ordinal.high > i64::MAX.into() => TypeId::U64,
        OrdinalKind::Integer => TypeId::I64,
        OrdinalKind::Boolean | OrdinalKind::CBoolean => TypeId::BOOLEAN,
        OrdinalKind::Char => TypeId::CHAR,
        OrdinalKind::WideChar => TypeId::WIDE_CHAR,
        OrdinalKind::Enum(enumeration) => *model[enumeration].ty.get().unwrap_or(&ty),
    }
}

impl Dialect<'_> {
    pub fn has_equal_types(&self, left: &Signature, right: &Signature) -> bool {
        left.parameters.len() == right.parameters.len()
            && std::iter::zip(&left.parameters, &right.parameters).all(|(left, right)| {
                self.is_equal_or_unknown(left.ty, right.ty)
                    && !are_distinct(self.model, left.ty, right.ty)
            })
    }

    pub fn is_equal_or_unknown(&self, left: TypeId, right: TypeId) -> bool {
        left == right
            || left == TypeId::ERROR
            || right == TypeId::ERROR
            || self.are_alike(left, right)
    }

    /// Equal, but for code pages between which nothing is converted.
    pub fn are_alike(&self, left: TypeId, right: TypeId) -> bool {
        self.lenient_comparer().types(left, right)
    }

    /// In Borland's modes, each declaration of a static array makes a type of its own.
    pub fn are_distinct_arrays(&self, left: TypeId, right: TypeId) -> bool {
        let model = self.model;
        (self.mode.is_delphi() || self.mode == pascal_syntax::Mode::Tp)
            && model.array(left).and(model.array(right)).is_some()
            && model.original(left) != model.original(right)
    }

    pub fn have_like_signatures(&self, left: &Signature, right: &Signature) -> bool {
        self.lenient_comparer().signatures(left, right)
    }

    fn lenient_comparer(&self) -> Comparer<'_> {
        let default_page = Some(self.source_code_page().unwrap_or(CODE_PAGE_DEFAULT));
        Comparer { default_page, ..Comparer::strict(self.model) }
    }
}

/// Whether one is a copy that the user made with `type`, and the other is not that copy.
fn are_distinct(model: &Model, left: TypeId, right: TypeId) -> bool {
    let is_copy =
        |ty: TypeId| model[ty].copy_of.is_some() && !model[model[ty].path.unit].is_library;
    left != right
        && (is_copy(left) || is_copy(right))
        && model.original(left) == model.original(right)
        && model.structure(left).is_none()
}

/// Whether fpc confuses the types: they rest on one declaration within two instances of a
/// generic, and take the same room.
pub(super) fn are_twins(model: &Model, left: TypeId, right: TypeId) -> bool {
    let is_twin = |a: TypeId, b: TypeId| have_one_source(model, Owner::Type(a), Owner::Type(b));
    let has_same_room =
        |a, b| model.size_of(a) == model.size_of(b) && model.is_managed(a) == model.is_managed(b);
    match (model.kind(left), model.kind(right)) {
        (&TypeKind::DynArray(a), &TypeKind::DynArray(b)) => are_twins(model, a, b),
        _ => {
            model[left].path.arguments.is_empty()
                && is_twin(left, right)
                && has_same_room(left, right)
        }
    }
}
