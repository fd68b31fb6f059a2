//! Which values may be assigned to which types, by what step, and how overloads rank that step.

use model::{
    CODE_PAGE_DEFAULT, CODE_PAGE_NONE, CODE_PAGE_UTF8, Callee, Expr, ExprKind, FileKind, Ordinal,
    OrdinalKind, ProcedureContext, RealKind, RoutineKind, SetType, StringKind, StructKind,
    SystemType, TypeId, TypeKind,
};
use pascal_syntax::{ModeSwitches, ast};

use super::equality::{are_equal, have_equal_signatures, have_one_base};
use super::ranks::{Drawback, Fit, Level, Step};
use super::text::{Form, Text};
use crate::context::Context;
use crate::operand::Operand;

/// Stands for any value of a type, where only the type matters.
pub fn any_value(ty: TypeId) -> Expr {
    Expr::new(ExprKind::Zero, ty, source::Span::NONE)
}

impl Context<'_> {
    pub fn can_coerce(&self, operand: &Operand, ty: TypeId) -> bool {
        self.fit(operand, ty).is_some()
    }

    pub(super) fn fit(&self, operand: &Operand, ty: TypeId) -> Option<Fit> {
        match operand {
            _ if ty == TypeId::ERROR => Some(Fit::EXACT),
            Operand::Value(value) | Operand::View(value) => self.value_fit(value, ty),
            Operand::Type(named, _) if self.model.is_class(*named) => {
                self.value_fit(&any_value(self.model.class_ref_of(*named)), ty)
            }
            Operand::Type(named, _)
                if self.model.is_interface(*named) && !self.is_com_interface(*named) =>
            {
                self.model.string(ty).map(|_| Fit::converted(2, Step::GuidOfInterface))
            }
            Operand::Type(named, _) => self
                .builtin_fit(&any_value(*named), ty)
                .filter(|fit| fit.step == Step::GuidOfInterface || *named == TypeId::ERROR),
            Operand::Property(used) => self.value_fit(&any_value(self.model[used.property].ty), ty),
            Operand::LateBound(_) => self.value_fit(&any_value(TypeId::VARIANT), ty),
            Operand::Routines(routines) => self.named_routine_fit(routines, ty),
            Operand::Address(routines) => self.address_fit(routines, ty),
            Operand::Brackets(elements, _) => self.brackets_fit(elements, ty),
            Operand::Unit(..) | Operand::Label(..) | Operand::Intrinsic(..) => None,
        }
    }

    pub(super) fn value_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
        if let Some(result) = self.implicit_call_result(value, ty) {
            // It would rather be passed than called, and called only for a result that fits as it is.
            let called = self.direct_fit(&any_value(result), ty).map(|fit| {
                let is_equal = are_equal(self.model, result, ty);
                Fit { level: if is_equal { Level::Equal } else { Level::Tolerated }, ..fit }
            });
            return called
                .into_iter()
                .chain(self.direct_fit(value, ty))
                .min_by_key(|fit| fit.level);
        }
        self.direct_fit(value, ty)
    }

    /// Without calling a procedural value first.
    pub(super) fn direct_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
        self.builtin_fit(value, ty)
            .or_else(|| self.operator_fit(ast::Operator::Implicit, value, ty))
            .or_else(|| self.variant_fit(value.ty, ty))
    }

    /// By the language's own conversions.
    pub(super) fn builtin_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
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
                if self.are_alike(from, ty) =>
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

    /// The level of a conversion that is not an argument's own: of an element in brackets, or of
    /// the operand of a conversion operator. There widening counts, and a literal is an array.
    pub(super) fn indirect_level(&self, value: &Expr, ty: TypeId) -> Option<Level> {
        let (model, fit) = (self.model, self.direct_fit(value, ty)?);
        Some(match (fit.level, fit.step, Text::of(model, ty)) {
            (Level::Equal, Step::Ordinal, _) if !self.are_stored_alike(value.ty, ty) => {
                Level::Converted(1)
            }
            (Level::Equal, Step::Real, _) => {
                Level::Converted(if model.size_of(ty) < model.size_of(value.ty) { 2 } else { 1 })
            }
            (_, Step::Text, Some(target)) if value.ty == TypeId::STRING_LITERAL => {
                Level::Converted(match target.form {
                    _ if target.is_wide => 3,
                    Form::String(StringKind::Ansi(_)) => 2,
                    _ => 1,
                })
            }
            (Level::Equal, Step::Text, Some(Text { is_wide: false, .. })) => Level::Converted(1),
            (Level::Converted(1), Step::Retype, _) if model.structure(ty).is_some() => {
                Level::Converted(3)
            }
            (level, ..) => level,
        })
    }

    /// `nil` is an untyped pointer that more types take.
    fn nil_fit(&self, ty: TypeId) -> Fit {
        let is_reference =
            self.model.structure(ty).is_some() || self.model.referenced_class(ty).is_some();
        let is_wide = Text::of(self.model, ty).is_some_and(|text| text.is_wide);
        match self.is_untyped_pointer(ty) {
            true => Fit::new(Level::Exact, Step::Nil),
            false if is_wide || is_reference && self.mode().is_delphi() => {
                Fit::converted(2, Step::Nil)
            }
            false => Fit::converted(1, Step::Nil),
        }
    }

    fn ordinal_fit(&self, value: &Expr, target: Ordinal) -> Option<Fit> {
        use OrdinalKind::{Boolean, CBoolean, Char, Integer, WideChar};
        let Some(source) = self.model.ordinal(value.ty) else {
            if target.kind == Integer && self.four_character_code(value).is_some() {
                return Some(Fit::converted(3, Step::Bits));
            }
            let is_test = target.kind == Boolean && self.is_object_construction(value);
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

    pub(super) fn is_object_construction(&self, value: &Expr) -> bool {
        let ExprKind::Call(call) = &value.kind else { return false };
        matches!(call.callee, Callee::Direct(routine)
            if self.model[routine].kind == RoutineKind::Constructor
                && self.model.owner_kind(routine) == Some(StructKind::Object))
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

    fn string_fit(&self, source: Text, target: StringKind) -> Option<Fit> {
        use StringKind::{Ansi, Open, Short, Unicode, Wide};
        if let (Form::String(Ansi(from)), Ansi(to)) = (source.form, target) {
            let meant = |code_page| match code_page {
                CODE_PAGE_DEFAULT => self.source_code_page().unwrap_or(code_page),
                _ => code_page,
            };
            return Some(match (from, to) {
                (CODE_PAGE_NONE, _) | (_, CODE_PAGE_NONE) => Fit::equal(Step::Retype).reluctant(1),
                _ if meant(from) == meant(to) => Fit::equal(Step::Retype),
                (_, CODE_PAGE_UTF8) => Fit::converted(1, Step::Text),
                (_, CODE_PAGE_DEFAULT) => Fit::converted(2, Step::Text),
                _ => Fit::converted(3, Step::Text),
            });
        }
        // The levels for a short, an Ansi and a wide string. At 0 they are equal.
        let levels = match source.form {
            Form::Character if source.is_wide => [4, 3, 1],
            Form::String(_) | Form::Literal if source.is_wide => [3, 2, 0],
            Form::Array(None | Some(256..)) if source.is_wide => [2, 3, 1],
            _ if source.is_wide => [3, 3, 1],
            Form::Literal => match self.string_type() {
                TypeId::SHORT_STRING => [0, 1, 3],
                TypeId::ANSI_STRING => [1, 0, 3],
                _ => [5, 4, 0],
            },
            Form::String(Ansi(_)) => [6, 1, 4],
            Form::String(_) => match target {
                Ansi(CODE_PAGE_UTF8) => [0, 2, 5],
                Ansi(CODE_PAGE_DEFAULT) => [0, 3, 5],
                _ => [0, 4, 5],
            },
            Form::Pointer => [4, 2, 3],
            Form::Array(Some(0..=255)) | Form::Character => [1, 2, 3],
            Form::Array(_) => [2, 1, 3],
        };
        let (level, reluctance) = match target {
            Short(length) => (levels[0], 255 - u128::from(length)),
            Open => (levels[0], 1),
            Ansi(CODE_PAGE_DEFAULT) => (levels[1], 0),
            Ansi(CODE_PAGE_NONE) => (levels[1], 1),
            Ansi(_) => (levels[1], 2),
            Unicode => (levels[2], 0),
            Wide => (levels[2], 1),
        };
        let level = match (source.form, source.is_wide, target) {
            (Form::Literal, true, Unicode) => Level::Exact,
            (Form::Array(Some(256..)), false, Short(_) | Open) => Level::Tolerated,
            _ if level == 0 => Level::Equal,
            _ => Level::Converted(level),
        };
        // A character is a wide character before it is a string.
        let from_character = u128::from(source.form == Form::Character);
        Some(Fit::new(level, Step::Text).reluctant(reluctance + from_character))
    }

    fn set_fit(&self, source: SetType, target: SetType) -> Option<Fit> {
        let is_empty = source.element == TypeId::VOID;
        (is_empty || have_one_base(self.model, source.element, target.element))
            .then_some(Fit::converted(1, Step::Set))
    }

    fn array_fit(&self, from: TypeId, ty: TypeId) -> Option<Fit> {
        if let Some((pointee, array)) = self.model.pointee(from).zip(self.model.array(ty)) {
            return (array.low == 0 && are_equal(self.model, pointee, array.element))
                .then_some(Fit::converted(1, Step::FromFirstElement));
        }
        if let TypeKind::OpenArray { element, .. } = *self.model.kind(from) {
            return are_equal(self.model, element, self.model.element(ty)?)
                .then_some(Fit::converted(2, Step::FromFirstElement));
        }
        let (source, target) = (Text::of(self.model, from)?, Text::of(self.model, ty)?);
        if let Some((own, wanted)) = self.model.array(from).zip(self.model.array(ty)) {
            // Packing does not move whole characters.
            let is_alike = (own.low, own.high) == (wanted.low, wanted.high)
                && self.model.size_of(from) == self.model.size_of(ty)
                && are_equal(self.model, own.element, wanted.element);
            return is_alike.then_some(Fit::converted(1, Step::Retype));
        }
        let fit = match source.form {
            Form::Literal | Form::String(_) => Fit::converted(1, Step::Text),
            Form::Character if !source.is_wide && !target.is_wide => Fit::converted(2, Step::Text),
            Form::Character => Fit::tolerated(Step::Text),
            Form::Pointer | Form::Array(_) => return None,
        };
        Some(fit.reluctant(300 + u128::from(source.is_wide != target.is_wide)))
    }

    fn open_array_fit(&self, value: &Expr, element: TypeId) -> Option<Fit> {
        let model = self.model;
        if let Some(own) = model.element(value.ty)
            && self.are_alike(own, element)
        {
            let is_packed = model.array(value.ty).is_some_and(|array| array.element_bits.is_some());
            let fit = match model.kind(value.ty) {
                TypeKind::DynArray(_) => Fit::converted(2, Step::OpenArray),
                _ => Fit::equal(Step::OpenArray),
            };
            return (!is_packed).then(|| fit.reluctant((own != element).into()));
        }
        if self.are_alike(value.ty, element) {
            return Some(Fit::converted(3, Step::Enclose));
        }
        match Text::of(model, value.ty) {
            Some(Text { form: Form::Literal, is_wide: false }) if element == TypeId::CHAR => {
                Some(Fit::converted(1, Step::OpenArray).reluctant(300))
            }
            Some(Text { form: Form::Literal, .. }) if model.is_character(element) => {
                Some(Fit::tolerated(Step::OpenArray))
            }
            Some(Text { form: Form::String(kind), .. })
                if kind.is_short() && element == TypeId::CHAR =>
            {
                Some(Fit::tolerated(Step::OpenArray))
            }
            _ if value.ty == TypeId::NIL => Some(Fit::tolerated(Step::OpenArray)),
            _ if value.as_constant().is_some() => {
                self.builtin_fit(value, element).map(|_| Fit::tolerated(Step::Enclose).reluctant(1))
            }
            _ => None,
        }
    }

    fn dyn_array_fit(&self, from: TypeId, element: TypeId) -> Option<Fit> {
        if self.is_untyped_pointer(from) {
            return Some(Fit::converted(1, Step::Retype).reluctant(1));
        }
        let own = self.model.element(from)?;
        let is_ranked =
            self.mode().is_fpc() && self.model.array(from).is_some_and(|it| it.low == 0);
        let level = if is_ranked { Level::Converted(2) } else { Level::Tolerated };
        are_equal(self.model, own, element).then_some(Fit::new(level, Step::DynArray))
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
            from if model.is_interface(from) && self.is_com_interface(from) => {
                Step::GuidOfInterface
            }
            _ => return None,
        };
        let is_guid =
            model.known_type(SystemType::TGuid).is_some_and(|guid| are_equal(model, guid, ty));
        let level = if step == Step::GuidOfText { Level::Tolerated } else { Level::Converted(1) };
        is_guid.then_some(Fit::new(level, step).reluctant(1))
    }

    pub fn is_com_interface(&self, ty: TypeId) -> bool {
        self.model.struct_kind(ty) == Some(StructKind::Interface { counted: true })
    }

    pub fn is_untyped_pointer(&self, ty: TypeId) -> bool {
        self.model.pointee(ty) == Some(TypeId::VOID)
    }

    fn pointer_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
        let (model, from) = (self.model, value.ty);
        let target = model.pointee(ty)?;
        if let Some(wanted) = Text::of(model, ty)
            && let Some(text) = Text::of(model, from)
            && text.form != Form::Pointer
            && self.text_of(value).is_some()
        {
            let is_other_width = self.has_feature(ModeSwitches::UNICODESTRINGS) != wanted.is_wide;
            let level = 1 + u8::from(text.form != Form::Character) + u8::from(is_other_width);
            return Some(Fit::converted(level, Step::Text).reluctant(300));
        }
        if self.mode().is_delphi() && model.is_integer(from) && value.as_constant().is_some() {
            return Some(Fit::converted(5, Step::Bits));
        }
        let holds_target = |element| are_equal(model, element, target);
        let untyped =
            |level| (target == TypeId::VOID).then_some(Fit::converted(level, Step::Retype));
        match model.kind(from) {
            TypeKind::Pointer(_) => match model.pointee(from)? {
                TypeId::VOID => {
                    let is_wide = Text::of(model, ty).is_some_and(|text| text.is_wide);
                    Some(Fit::converted(1 + u8::from(is_wide), Step::Retype))
                }
                // A PChar would rather be a string than an untyped pointer.
                _ if target == TypeId::VOID && Text::of(model, from).is_some() => {
                    Some(Fit::converted(2, Step::Retype).reluctant(300))
                }
                source if model.is_record(source) && target != TypeId::VOID => Some(
                    Fit::converted(1, Step::Retype)
                        .reluctant(model.descent(source, target)? as u128),
                ),
                _ => untyped(1).map(|fit| fit.reluctant(100)),
            },
            TypeKind::Array(array) if array.low == 0 && holds_target(array.element) => {
                Some(Fit::converted(1, Step::FirstElement))
            }
            TypeKind::OpenArray { element, .. } if holds_target(*element) => {
                Some(Fit::converted(1, Step::FirstElement))
            }
            TypeKind::DynArray(_) if self.mode().is_delphi() => {
                untyped(1).map(|_| Fit::equal(Step::Retype).reluctant(2))
            }
            TypeKind::Procedure(procedure) if procedure.context == ProcedureContext::None => {
                untyped(1)
            }
            TypeKind::ClassRef(_) => untyped(2),
            TypeKind::Struct(_) if !model.is_record(from) => untyped(2),
            _ => None,
        }
    }

    fn procedural_fit(&self, from: TypeId, ty: TypeId) -> Option<Fit> {
        let target = self.model.procedure(ty)?;
        if self.is_untyped_pointer(from) {
            let accepts =
                self.has_feature(ModeSwitches::POINTERTOPROCVAR) || self.has_classic_procedures();
            return (accepts && target.context == ProcedureContext::None)
                .then_some(Fit::converted(1, Step::Retype));
        }
        // A routine's address can gain a frame; a variable's value cannot.
        let source = self.model.procedure(from).filter(|_| self.model[from].path.name.is_none())?;
        ((source.context, target.context) == (ProcedureContext::None, ProcedureContext::Nested)
            && have_equal_signatures(self.model, &source.signature, &target.signature))
        .then_some(Fit::converted(1, Step::Nest))
    }

    /// To a class, an interface or a class reference.
    fn reference_fit(&self, from: TypeId, ty: TypeId) -> Option<Fit> {
        let model = self.model;
        if self.is_untyped_pointer(from) {
            return self.mode().is_delphi().then_some(Fit::converted(2, Step::Retype));
        }
        let fit = Fit::converted(1, Step::Retype);
        Some(match (model.referenced_class(from), model.referenced_class(ty)) {
            (Some(source), Some(target)) => fit.reluctant(model.descent(source, target)? as u128),
            _ if model.is_class(from) && model.is_interface(ty) => {
                let (implementor, _) = model.implementor(from, ty)?;
                let steps = model.descent(from, implementor)? as u128;
                Fit::converted(2, Step::Interface).reluctant(steps)
            }
            _ => fit.at(model.descent(from, ty)? as u128),
        })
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
            _ if self.is_com_interface(other) => Level::Converted(if other == to { 2 } else { 1 }),
            _ => return None,
        };
        Some(Fit::new(level, Step::Variant).reluctant(100))
    }
}
