//! The types that hold text, and the conversion of constant text between them.

use std::sync::Arc;

use model::{
    CODE_PAGE_DEFAULT, CODE_PAGE_NONE, CODE_PAGE_UTF8, CodePage, Constant, Conversion, Derived,
    Expr, ExprKind, Model, OrdinalKind, StringKind, TypeId, TypeKind,
};
use pascal_syntax::Mode;

use super::encodings::{LATIN_1, decode, decode_byte, encode};
use super::retyped;
use crate::dialect::Dialect;
use crate::reporting::Reporter;

/// How a type holds text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Literal,
    String(StringKind),
    Character,
    Pointer,
    /// With its number of elements, unless it is open.
    Array(Option<u64>),
}

#[derive(Clone, Copy, Debug)]
pub struct Text {
    pub form: Form,
    pub is_wide: bool,
}

impl Text {
    pub fn of(model: &Model, ty: TypeId) -> Option<Text> {
        let over = |form, element| match model.ordinal_kind(element)? {
            OrdinalKind::Char => Some(Text { form, is_wide: false }),
            OrdinalKind::WideChar => Some(Text { form, is_wide: true }),
            _ => None,
        };
        match model.kind(ty) {
            TypeKind::String(kind) => {
                let is_literal = matches!(ty, TypeId::STRING_LITERAL | TypeId::WIDE_LITERAL);
                let form = if is_literal { Form::Literal } else { Form::String(*kind) };
                Some(Text { form, is_wide: kind.is_wide() })
            }
            TypeKind::Ordinal(_) => over(Form::Character, ty),
            TypeKind::Pointer(_) => over(Form::Pointer, model.pointee(ty)?),
            TypeKind::Array(array) if array.element_bits.is_some_and(|bits| bits % 8 != 0) => None,
            TypeKind::Array(array) => over(Form::Array(Some(array.count())), array.element),
            TypeKind::OpenArray { element, .. } => over(Form::Array(None), *element),
            _ => None,
        }
    }
}

/// The code page that an AnsiString type names.
pub fn declared_code_page(model: &Model, ty: TypeId) -> Option<CodePage> {
    match model.string(ty)? {
        StringKind::Ansi(CODE_PAGE_DEFAULT | CODE_PAGE_NONE) => None,
        StringKind::Ansi(code_page) => Some(code_page),
        _ => None,
    }
}

/// A constant AnsiString keeps its own code page under another type. This gives it back its own.
pub fn as_tagged<'e>(model: &Model, value: &'e Expr) -> &'e Expr {
    let is_ansi = |ty| matches!(model.string(ty), Some(StringKind::Ansi(_)));
    match &value.kind {
        ExprKind::Convert(Conversion::Reinterpret, inner)
            if is_ansi(value.ty) && is_ansi(inner.ty) =>
        {
            Some(as_tagged(model, inner)).filter(|it| it.as_constant().is_some()).unwrap_or(value)
        }
        _ => value,
    }
}

impl Dialect<'_> {
    /// The code page that a narrow constant is in.
    fn code_page_of(&self, value: &Expr) -> CodePage {
        let declared = declared_code_page(self.model, as_tagged(self.model, value).ty);
        declared.or(self.source_code_page()).unwrap_or(LATIN_1)
    }

    /// The UTF-16 of a constant string or character.
    pub(super) fn widened(&self, value: &Expr) -> Arc<[u16]> {
        match text_of(self.model, value) {
            Some(Constant::Wide(units)) => units,
            Some(Constant::Bytes(bytes)) if self.model.is_character(value.ty) => {
                [decode_byte(bytes[0], self.code_page_of(value))].into()
            }
            Some(Constant::Bytes(bytes)) => decode(&bytes, self.code_page_of(value)).into(),
            _ => Arc::default(),
        }
    }

    /// Whether a wide constant gets the system's code page in the target, and not the module's.
    fn narrows_at_run_time(&self, value: &Expr, target: Form) -> bool {
        let is_utf8 = self.source_code_page() == Some(CODE_PAGE_UTF8);
        let is_character = self.model.is_character(value.ty);
        let is_ascii = self.widened(value).iter().all(|&unit| unit < 128);
        !is_ascii
            && match target {
                Form::Character => is_utf8,
                Form::String(StringKind::Ansi(CODE_PAGE_UTF8)) => false,
                Form::String(_) if is_character => !is_utf8,
                Form::String(kind) => kind.is_short(),
                Form::Array(_) => true,
                Form::Pointer | Form::Literal => false,
            }
    }

    fn narrow_at_run_time(&self, value: Expr, target: Text, ty: TypeId) -> Expr {
        let wide = Expr::constant(
            Constant::Wide(self.widened(&value)),
            TypeId::UNICODE_STRING,
            value.span,
        );
        match target.form {
            Form::Character => value.converted(Conversion::Text, ty),
            Form::Pointer => wide
                .converted(Conversion::Text, TypeId::ANSI_STRING)
                .converted(Conversion::StringPointer, ty),
            _ => wide.converted(Conversion::Text, ty),
        }
    }

    /// A constant's text in the module's code page, for data that cannot wait for the system's.
    pub fn narrowed(&self, value: Expr) -> Expr {
        let Some(Constant::Wide(units)) = text_of(self.model, &value) else { return value };
        match encode(&units, self.source_code_page().unwrap_or(LATIN_1)) {
            Some(bytes) => {
                Expr::constant(Constant::Bytes(bytes.into()), TypeId::STRING_LITERAL, value.span)
            }
            None => value,
        }
    }

    /// In MacPas, four characters are also the integer that they spell.
    pub fn four_character_code(&self, value: &Expr) -> Option<Expr> {
        let is_code = value.ty == TypeId::STRING_LITERAL && self.mode == Mode::MacPas;
        let Constant::Bytes(bytes) = value.as_constant().filter(|_| is_code)? else { return None };
        let code = u32::from_be_bytes(bytes[..].try_into().ok()?);
        Some(Expr::integer(code.into(), TypeId::U32, value.span))
    }
}

/// A constant string or character, as `Bytes` or `Wide`.
pub fn text_of(model: &Model, expr: &Expr) -> Option<Constant> {
    let text = Text::of(model, expr.ty)?;
    match (as_tagged(model, expr).as_constant()?, text.form) {
        (&Constant::Integer(code), Form::Character) if text.is_wide => {
            Some(Constant::Wide([code as u16].into()))
        }
        (&Constant::Integer(code), Form::Character) => Some(Constant::Bytes([code as u8].into())),
        (constant @ (Constant::Bytes(_) | Constant::Wide(_)), _) => Some(constant.clone()),
        _ => None,
    }
}

/// Converts between any two types that hold text. Constants convert now if they can.
pub(super) fn convert_text(
    dialect: Dialect,
    reporter: &mut Reporter,
    value: Expr,
    ty: TypeId,
) -> Expr {
    crate::warnings::text::check_conversion(dialect, reporter, &value, ty);
    let (Some(constant), Some(target)) =
        (text_of(dialect.model, &value), Text::of(dialect.model, ty))
    else {
        return value.converted(Conversion::Text, ty);
    };
    if target.is_wide {
        let units = dialect.widened(&value);
        return text_constant(Constant::Wide(units), target, Expr { ty, ..value });
    }
    let wanted = declared_code_page(dialect.model, ty).or(dialect.source_code_page());
    let is_ansi = matches!(target.form, Form::String(StringKind::Ansi(_)));
    let code_page = wanted.unwrap_or(LATIN_1);
    let is_raw = dialect.model.pointee(value.ty).is_some() && dialect.source_code_page().is_none();
    let bytes = match constant {
        // A character is widened on its way to a PChar.
        _ if target.form == Form::Pointer && dialect.model.is_character(value.ty) => {
            encode(&dialect.widened(&value), code_page).map(Into::into)
        }
        Constant::Bytes(bytes)
            if !is_ansi || is_raw || code_page == dialect.code_page_of(&value) =>
        {
            Some(bytes)
        }
        Constant::Bytes(bytes) => {
            encode(&decode(&bytes, dialect.code_page_of(&value)), code_page).map(Into::into)
        }
        _ if dialect.narrows_at_run_time(&value, target.form) => None,
        _ => encode(&dialect.widened(&value), code_page).map(Into::into),
    };
    match (bytes, wanted) {
        (None, _) => dialect.narrow_at_run_time(value, target, ty),
        // The string carries the module's code page, though its type names none.
        (Some(bytes), Some(code_page)) if is_ansi && !bytes.is_empty() => {
            let tagged = match declared_code_page(dialect.model, ty) {
                Some(_) => ty,
                None => dialect.model.derive(Derived::AnsiString(code_page)),
            };
            retyped(Expr::constant(Constant::Bytes(bytes), tagged, value.span), ty)
        }
        (Some(bytes), _) => text_constant(Constant::Bytes(bytes), target, Expr { ty, ..value }),
    }
}

/// `text` in the type and at the place of `model`, cut to what that type holds.
fn text_constant(text: Constant, target: Text, model: Expr) -> Expr {
    let limit = match target.form {
        Form::String(StringKind::Short(length)) => length.into(),
        Form::String(StringKind::Open) => 255,
        Form::Array(Some(count)) => usize::try_from(count).unwrap_or(usize::MAX),
        _ => usize::MAX,
    };
    let constant = match (text, target.form) {
        (Constant::Wide(units), Form::Character) => Constant::Integer(units[0].into()),
        (Constant::Bytes(bytes), Form::Character) => Constant::Integer(bytes[0].into()),
        (Constant::Bytes(bytes), _) if bytes.len() > limit => {
            Constant::Bytes(bytes[..limit].into())
        }
        (Constant::Wide(units), _) if units.len() > limit => Constant::Wide(units[..limit].into()),
        (text, _) => text,
    };
    Expr::constant(constant, model.ty, model.span)
}
