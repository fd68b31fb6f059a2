//! The language's own conversions, and those of simple values and records.

use model::{
    Callee, Expr, ExprKind, FileKind, Model, Ordinal, OrdinalKind, RealKind, RoutineKind, SetType,
    StructKind, SystemType, TypeId, TypeKind,
};

use super::Fitter;
use super::ranks::{Drawback, Fit, Level, Step};
use crate::expressions::{Text, are_equal, have_one_base};

impl Fitter<'_> {
    /// By the language's own conversions.
    pub fn builtin_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
        let (model, from) = (self.model, value.ty);
        if from == ty || from == TypeId::ERROR || ty == TypeId::ERROR {
            return Some(Fit::EXACT);
        }
        let is_literal = matches!(from, TypeId::STRING_LITERAL | TypeId::WIDE_LITERAL);
        if !is_literal && are_equal(model, from, ty) {
            return Some(Fit::equal(Step::Retype));
        }
        match model.kind(ty) {
            TypeKind::DynArray(_) | TypeKind::Pointer(_) | TypeKind::Procedure(_)
                if self.dialect.are_alike(from, ty) =>
            {
                Some(Fit::equal(Step::Retype).reluctant(1))
            }
            TypeKind::Ordinal(target) => self.ordinal_fit(value, *target),
            TypeKind::Real(target) => self.real_fit(from, *target),
            TypeKind::String(target) => self.string_fit(Text::of(model, from)?, *target),
            TypeKind::Set(target) => self.set_fit(model.set(from)?, *target),
            TypeKind::Array(_) => self.array_fit(from, ty),
            TypeKind::OpenArray { element, .. } => self.open_array_fit(value, *element),
            TypeKind::File(target) => self.file_fit(from, *target),
            TypeKind::Struct(_) if model.is_record(ty) => self.record_fit(value, ty),
            TypeKind::Error
            | TypeKind::Parameter
            | TypeKind::Void
            | TypeKind::Nil
            | TypeKind::Variant { .. } => None,
            _ if from == TypeId::NIL => Some(self.nil_fit(ty)),
            TypeKind::Pointer(_) => self.pointer_fit(value, ty),
            TypeKind::DynArray(element) => self.dyn_array_fit(from, *element),
            TypeKind::Procedure(_) => self.procedural_fit(from, ty),
            TypeKind::ClassRef(_) | TypeKind::Struct(_) => self.reference_fit(from, ty),
        }
    }

    /// `nil` is an untyped pointer that more types take.
    fn nil_fit(&self, ty: TypeId) -> Fit {
        let is_reference =
            self.model.structure(ty).is_some() || self.model.referenced_class(ty).is_some();
        let is_wide = Text::of(self.model, ty).is_some_and(|text| text.is_wide);
        match self.model.is_untyped_pointer(ty) {
            true => Fit::new(Level::Exact, Step::Nil),
            false if is_wide || is_reference && self.dialect.mode.is_delphi() => {
                Fit::converted(2, Step::Nil)
            }
            false => Fit::converted(1, Step::Nil),
        }
    }

    fn ordinal_fit(&self, value: &Expr, target: Ordinal) -> Option<Fit> {
        use OrdinalKind::{Boolean, CBoolean, Char, Integer, WideChar};
        let Some(source) = self.model.ordinal(value.ty) else {
            if target.kind == Integer && self.dialect.four_character_code(value).is_some() {
                return Some(Fit::converted(3, Step::Bits));
            }
            let is_test = target.kind == Boolean && is_object_construction(self.model, value);
            return is_test.then_some(Fit::converted(1, Step::Succeeded));
        };
        let gap = source.low.abs_diff(target.low) + source.high.abs_diff(target.high);
        let changes_sign = source.is_signed() != target.is_signed();
        let widens = target.covers(source.low, source.high);
        let storage = |range: Ordinal| (range.size, range.is_stored_signed());
        Some(match (source.kind, target.kind) {
            (Integer, Integer) if widens => {
                Fit { changes_sign, ..Fit::equal(Step::Ordinal).at(gap) }
            }
            (Integer, Integer) => {
                // A constant would rather go where its value fits.
                let holds = value.as_integer().is_some_and(|value| target.contains(value));
                let level = if storage(source) == storage(target) { 1 } else { 3 };
                let fit = Fit::converted(level, Step::Ordinal)
                    .reluctant(gap * 2 + u128::from(changes_sign));
                if holds { fit } else { fit.despite(Drawback::MayOverflow) }
            }
            (Boolean, Boolean) => Fit::converted(1, Step::Ordinal).reluctant(target.size.into()),
            (CBoolean, Boolean) => Fit::converted(3, Step::Truth).reluctant(target.size.into()),
            (Boolean | CBoolean, CBoolean) => Fit::converted(1, Step::Truth).reluctant(8 + gap),
            (Char, WideChar) => Fit::converted(1, Step::Text),
            (WideChar, Char) => Fit::converted(3, Step::Text),
            (Char, Char) | (WideChar, WideChar) if widens => {
                Fit::equal(Step::Ordinal).reluctant(gap)
            }
            (from, to) if from == to => {
                Fit::converted(1, Step::Ordinal).reluctant((!widens).into())
            }
            _ => return None,
        })
    }

    fn real_fit(&self, from: TypeId, target: RealKind) -> Option<Fit> {
        let precision = |kind| match kind {
            RealKind::Single => 1u128,
            RealKind::Double => 2,
            RealKind::Extended => 4,
            RealKind::CExtended => 5,
            RealKind::Currency => 6,
            RealKind::Comp => 7,
        };
        if self.model.is_integer(from) {
            let level = if target == RealKind::Single { 3 } else { 4 };
            let fit = Fit::converted(level, Step::Real).reluctant(precision(target));
            return Some(fit.despite(Drawback::IntegerToReal));
        }
        let source = self.model.real(from)?;
        let (has, gets) = (precision(source), precision(target));
        let narrows = self.model.size_of(from) > 8 || target == RealKind::Single;
        let level = match (source, target) {
            _ if !source.is_stored_as_integer() && !target.is_stored_as_integer() => {
                let distance = if has > gets { (has - gets) * 16 } else { gets - has };
                return Some(Fit::equal(Step::Real).at(distance));
            }
            (RealKind::Currency, RealKind::Single) => 3,
            (RealKind::Currency, RealKind::Double) => 2,
            _ => 1 + u8::from(narrows),
        };
        Some(Fit::converted(level, Step::Real).reluctant(gets))
    }

    fn set_fit(&self, source: SetType, target: SetType) -> Option<Fit> {
        let is_empty = source.element == TypeId::VOID;
        (is_empty || have_one_base(self.model, source.element, target.element))
            .then_some(Fit::converted(1, Step::Set))
    }

    fn file_fit(&self, from: TypeId, target: FileKind) -> Option<Fit> {
        match (self.model.kind(from), target) {
            (TypeKind::File(FileKind::Typed(_)), FileKind::Typed(TypeId::VOID)) => {
                Some(Fit::equal(Step::Retype))
            }
            (TypeKind::File(FileKind::Typed(_)), FileKind::Untyped) => {
                Some(Fit::converted(1, Step::Retype))
            }
            _ => None,
        }
    }

    fn record_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
        let model = self.model;
        if let Some(steps) = model.descent(value.ty, ty) {
            return Some(Fit::converted(1, Step::Retype).at(steps as u128));
        }
        let step = match value.ty {
            TypeId::STRING_LITERAL => Step::GuidOfText,
            from if model.is_interface(from) && self.model.is_com_interface(from) => {
                Step::GuidOfInterface
            }
            _ => return None,
        };
        let is_guid =
            model.known_type(SystemType::TGuid).is_some_and(|guid| are_equal(model, guid, ty));
        let level = if step == Step::GuidOfText { Level::Tolerated } else { Level::Converted(1) };
        is_guid.then_some(Fit::new(level, step).reluctant(1))
    }

    pub(super) fn variant_fit(&self, from: TypeId, to: TypeId) -> Option<Fit> {
        let model = self.model;
        let other = match (model.is_variant(from), model.is_variant(to)) {
            (false, false) => return None,
            (true, _) => to,
            (false, true) => from,
        };
        let level = match *model.kind(other) {
            TypeKind::Variant { .. } | TypeKind::DynArray(_) => Level::Converted(1),
            TypeKind::Ordinal(Ordinal { kind: OrdinalKind::Enum(_), .. }) => Level::Converted(1),
            // A subrange goes through the operator of its base type.
            TypeKind::Ordinal(_) if !model.is_boolean(other) && model.original(other) == other => {
                Level::Operator
            }
            TypeKind::Ordinal(_) => Level::Tolerated,
            _ if self.model.is_com_interface(other) => {
                Level::Converted(if other == to { 2 } else { 1 })
            }
            _ => return None,
        };
        Some(Fit::new(level, Step::Variant).reluctant(100))
    }
}

pub fn is_object_construction(model: &Model, value: &Expr) -> bool {
    let ExprKind::Call(call) = &value.kind else { return false };
    matches!(call.callee, Callee::Direct(routine)
        if model[routine].kind == RoutineKind::Constructor
            && model.owner_kind(routine) == Some(StructKind::Object))
}
