//! The types that hold text, and the conversion of constant text between them.

use std::sync::Arc;

use encoding_rs::Encoding;
use model::{
    CODE_PAGE_DEFAULT, CODE_PAGE_NONE, Constant, Conversion, Derived, Expr, Model, OrdinalKind,
    StringKind, TypeId, TypeKind,
};
use pascal_syntax::CodePage;

use super::retyped;
use crate::context::Context;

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
            TypeKind::Array(array) => over(Form::Array(Some(array.count())), array.element),
            TypeKind::OpenArray { element, .. } => over(Form::Array(None), *element),
            _ => None,
        }
    }
}

fn encoding(code_page: u16) -> Option<&'static Encoding> {
    let label = match code_page {
        65001 => "utf-8".into(),
        866 => "ibm866".into(),
        20866 => "koi8-r".into(),
        21866 => "koi8-u".into(),
        28592..=28606 => format!("iso-8859-{}", code_page - 28590),
        _ => format!("windows-{code_page}"),
    };
    Encoding::for_label(label.as_bytes())
}

/// Without a code page, each byte is the character of that number.
pub fn decode(bytes: &[u8], code_page: Option<CodePage>) -> Vec<u16> {
    match code_page.and_then(|code_page| encoding(code_page.0)) {
        Some(encoding) => encoding.decode_without_bom_handling(bytes).0.encode_utf16().collect(),
        None => bytes.iter().copied().map(u16::from).collect(),
    }
}

/// `None` if the code page is unknown here, or lacks one of the characters.
fn encode(units: &[u16], code_page: u16) -> Option<Arc<[u8]>> {
    let text = String::from_utf16(units).ok()?;
    if text.is_ascii() {
        return Some(text.as_bytes().into());
    }
    let (bytes, _, is_lossy) = encoding(code_page)?.encode(&text);
    (!is_lossy).then(|| bytes.into())
}

impl Context<'_> {
    /// A constant string or character, as `Bytes` or `Wide`.
    pub fn text_of(&self, expr: &Expr) -> Option<Constant> {
        let text = Text::of(self.model, expr.ty)?;
        match (expr.as_constant()?, text.form) {
            (&Constant::Integer(code), Form::Character) if text.is_wide => {
                Some(Constant::Wide([code as u16].into()))
            }
            (&Constant::Integer(code), Form::Character) => {
                Some(Constant::Bytes([code as u8].into()))
            }
            (constant @ (Constant::Bytes(_) | Constant::Wide(_)), _) => Some(constant.clone()),
            _ => None,
        }
    }

    pub(super) fn widened(&self, text: &Constant) -> Arc<[u16]> {
        match text {
            Constant::Wide(units) => units.clone(),
            Constant::Bytes(bytes) => decode(bytes, self.env.module.code_page).into(),
            _ => Arc::default(),
        }
    }

    /// Converts between any two types that hold text. Constants convert now if they can.
    pub(super) fn convert_text(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (Some(constant), Some(target)) = (self.text_of(&value), Text::of(self.model, ty))
        else {
            return value.converted(Conversion::Text, ty);
        };
        let span = value.span;
        if target.is_wide {
            let units = self.widened(&constant);
            return self.text_constant(Constant::Wide(units), target, Expr { ty, ..value });
        }
        let source = self.env.module.code_page.map(|code_page| code_page.0);
        let declared = match target.form {
            Form::String(StringKind::Ansi(CODE_PAGE_DEFAULT | CODE_PAGE_NONE)) => None,
            Form::String(StringKind::Ansi(code_page)) => Some(code_page),
            _ => None,
        };
        let bytes = match (&constant, declared.or(source)) {
            (Constant::Bytes(bytes), wanted) if source.is_none() || wanted == source => {
                Some(bytes.clone())
            }
            (_, wanted) => encode(&self.widened(&constant), wanted.unwrap_or(CODE_PAGE_DEFAULT)),
        };
        let Some(bytes) = bytes else {
            return self.narrow_at_run_time(&constant, target, ty, value);
        };
        if let (Form::String(StringKind::Ansi(_)), None, Some(source)) =
            (target.form, declared, source)
            && !bytes.is_ascii()
        {
            // The string carries the module's code page, whatever its variable declares.
            let tagged = self.model.derive(Derived::AnsiString(source));
            return retyped(Expr::constant(Constant::Bytes(bytes), tagged, span), ty);
        }
        self.text_constant(Constant::Bytes(bytes), target, Expr { ty, ..value })
    }

    /// The system's code page is known only when the program runs.
    fn narrow_at_run_time(
        &mut self,
        text: &Constant,
        target: Text,
        ty: TypeId,
        value: Expr,
    ) -> Expr {
        if target.form == Form::Character {
            return value.converted(Conversion::Text, ty);
        }
        let wide =
            Expr::constant(Constant::Wide(self.widened(text)), TypeId::UNICODE_STRING, value.span);
        match target.form {
            Form::Pointer => wide
                .converted(Conversion::Text, TypeId::ANSI_STRING)
                .converted(Conversion::StringPointer, ty),
            _ => wide.converted(Conversion::Text, ty),
        }
    }

    /// `text` in the type and at the place of `model`, cut to what that type holds.
    fn text_constant(&mut self, text: Constant, target: Text, model: Expr) -> Expr {
        let limit = match target.form {
            Form::String(StringKind::Short(length)) => length.into(),
            Form::String(StringKind::Open) => 255,
            Form::Array(Some(count)) => usize::try_from(count).unwrap_or(usize::MAX),
            _ => usize::MAX,
        };
        let constant = match (text, target.form) {
            (Constant::Bytes(bytes), Form::Character) => Constant::Integer(bytes[0].into()),
            (Constant::Wide(units), Form::Character) => Constant::Integer(units[0].into()),
            (Constant::Bytes(bytes), _) if bytes.len() > limit => {
                Constant::Bytes(bytes[..limit].into())
            }
            (Constant::Wide(units), _) if units.len() > limit => {
                Constant::Wide(units[..limit].into())
            }
            (text, _) => text,
        };
        Expr::constant(constant, model.ty, model.span)
    }
}
