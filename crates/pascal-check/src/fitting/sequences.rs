//! What fits a string or an array.

use model::{
    CODE_PAGE_DEFAULT, CODE_PAGE_NONE, CODE_PAGE_UTF8, Expr, StringKind, TypeId, TypeKind,
};
use pascal_syntax::ModeSwitches;

use super::Fitter;
use super::ranks::{Fit, Level, Step};
use crate::expressions::{Form, Text, are_equal};

impl Fitter<'_> {
    pub(super) fn string_fit(&self, source: Text, target: StringKind) -> Option<Fit> {
        use StringKind::{Ansi, Ole, Open, Short, Unicode, Wide};
        if let (Form::String(Ansi(from)), Ansi(to)) = (source.form, target) {
            let meant = |code_page| match code_page {
                CODE_PAGE_DEFAULT => self.dialect.source_code_page().unwrap_or(code_page),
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
            Form::String(Ole) => [3, 2, 1],
            Form::String(_) | Form::Literal if source.is_wide => [3, 2, 0],
            Form::Array(None | Some(256..)) if source.is_wide => [2, 3, 1],
            _ if source.is_wide => [3, 3, 1],
            Form::Literal => match self.dialect.string_type() {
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
            Ole => match source.form {
                Form::Literal if levels[2] > 0 => (levels[2], 1),
                Form::Pointer | Form::Array(_) => (levels[2], 1),
                Form::Literal | Form::String(_) | Form::Character => (levels[2] + 1, 1),
            },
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

    pub(super) fn array_fit(&self, from: TypeId, ty: TypeId) -> Option<Fit> {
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

    pub(super) fn open_array_fit(&self, value: &Expr, element: TypeId) -> Option<Fit> {
        let model = self.model;
        if let Some(own) = model.element(value.ty)
            && self.dialect.are_alike(own, element)
        {
            let is_packed = model.array(value.ty).is_some_and(|array| array.element_bits.is_some());
            let fit = match model.kind(value.ty) {
                TypeKind::DynArray(_) => Fit::converted(2, Step::OpenArray),
                _ => Fit::equal(Step::OpenArray),
            };
            return (!is_packed).then(|| fit.reluctant((own != element).into()));
        }
        if self.dialect.are_alike(value.ty, element) {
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

    pub(super) fn dyn_array_fit(&self, from: TypeId, element: TypeId) -> Option<Fit> {
        if self.model.is_untyped_pointer(from) {
            return Some(Fit::converted(1, Step::Retype).reluctant(1));
        }
        let own = self.model.element(from)?;
        let is_ranked = (self.dialect.mode.is_fpc()
            || self.dialect.has_feature(ModeSwitches::ARRAYTODYNARRAY))
            && self.model.array(from).is_some_and(|it| it.low == 0);
        let level = if is_ranked { Level::Converted(2) } else { Level::Tolerated };
        are_equal(self.model, own, element).then_some(Fit::new(level, Step::DynArray))
    }
}
