//! Chooses among the helpers that do one thing for each kind of text.

use super::Helper;
use crate::{Model, StringKind, TypeId, TypeKind};

/// The operations on one kind of string.
pub struct StringHelpers {
    /// For the kinds whose variables share their characters.
    pub make_unique: Option<Helper>,
    pub set_length: Helper,
    pub concat: Helper,
    pub concat_many: Helper,
    pub append: Helper,
    pub append_char: Helper,
    pub equal: Helper,
    pub compare: Helper,
    pub part: Helper,
    pub insert: Helper,
    pub delete: Helper,
}

const SHORT: StringHelpers = StringHelpers {
    make_unique: None,
    set_length: Helper::ShortStringSetLength,
    concat: Helper::ShortStringConcat,
    concat_many: Helper::ShortStringConcatMany,
    append: Helper::ShortStringAppend,
    append_char: Helper::ShortStringAppendChar,
    equal: Helper::ShortStringEqual,
    compare: Helper::ShortStringCompare,
    part: Helper::ShortStringPart,
    insert: Helper::ShortStringInsert,
    delete: Helper::ShortStringDelete,
};

const ANSI: StringHelpers = StringHelpers {
    make_unique: Some(Helper::AnsiStringUnique),
    set_length: Helper::AnsiStringSetLength,
    concat: Helper::AnsiStringConcat,
    concat_many: Helper::AnsiStringConcatMany,
    append: Helper::AnsiStringAppend,
    append_char: Helper::AnsiStringAppendChar,
    equal: Helper::AnsiStringEqual,
    compare: Helper::AnsiStringCompare,
    part: Helper::AnsiStringPart,
    insert: Helper::AnsiStringInsert,
    delete: Helper::AnsiStringDelete,
};

const UNICODE: StringHelpers = StringHelpers {
    make_unique: Some(Helper::UnicodeStringUnique),
    set_length: Helper::UnicodeStringSetLength,
    concat: Helper::UnicodeStringConcat,
    concat_many: Helper::UnicodeStringConcatMany,
    append: Helper::UnicodeStringAppend,
    append_char: Helper::UnicodeStringAppendChar,
    equal: Helper::UnicodeStringEqual,
    compare: Helper::UnicodeStringCompare,
    part: Helper::UnicodeStringPart,
    insert: Helper::UnicodeStringInsert,
    delete: Helper::UnicodeStringDelete,
};

const OLE: StringHelpers = StringHelpers {
    make_unique: None,
    set_length: Helper::OleStringSetLength,
    concat: Helper::OleStringConcat,
    concat_many: Helper::OleStringConcatMany,
    append: Helper::OleStringAppend,
    append_char: Helper::OleStringAppendChar,
    equal: Helper::OleStringEqual,
    compare: Helper::OleStringCompare,
    part: Helper::OleStringPart,
    insert: Helper::OleStringInsert,
    delete: Helper::OleStringDelete,
};

impl StringKind {
    pub fn helpers(self) -> &'static StringHelpers {
        match self {
            StringKind::Short(_) | StringKind::Open => &SHORT,
            StringKind::Ansi(_) => &ANSI,
            StringKind::Unicode | StringKind::Wide => &UNICODE,
            StringKind::Ole => &OLE,
        }
    }
}

/// The ways to hold text that System converts between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextForm {
    ShortString,
    AnsiString,
    UnicodeString,
    OleString,
    Char,
    WideChar,
    PChar,
    PWideChar,
    CharArray,
    WideCharArray,
}

impl TextForm {
    /// For a string, a character, or an array of or a pointer to characters.
    pub fn of(model: &Model, ty: TypeId) -> TextForm {
        use TextForm::*;
        let (character, narrow, wide) = match (model.kind(ty), model.element(ty)) {
            (TypeKind::String(kind), _) if kind.is_short() => return ShortString,
            (TypeKind::String(StringKind::Ole), _) => return OleString,
            (TypeKind::String(kind), _) if kind.is_wide() => return UnicodeString,
            (TypeKind::String(_), _) => return AnsiString,
            (TypeKind::Ordinal(_), _) => (ty, Char, WideChar),
            (_, Some(element)) => (element, CharArray, WideCharArray),
            (_, None) => (model.pointee(ty).unwrap_or(TypeId::CHAR), PChar, PWideChar),
        };
        if model.size_of(character) == 1 { narrow } else { wide }
    }

    pub fn is_wide(self) -> bool {
        use TextForm::*;
        matches!(self, UnicodeString | OleString | WideChar | PWideChar | WideCharArray)
    }

    /// What makes text of this form from `source`, if one call does.
    pub fn conversion_from(self, source: TextForm) -> Option<Helper> {
        use TextForm::*;
        Some(match (self, source) {
            (ShortString, AnsiString) => Helper::ShortStringFromAnsiString,
            (ShortString, UnicodeString) => Helper::ShortStringFromUnicodeString,
            (ShortString, Char) => Helper::ShortStringFromChar,
            (ShortString, WideChar) => Helper::ShortStringFromWideChar,
            (ShortString, PChar) => Helper::ShortStringFromPChar,
            (ShortString, PWideChar) => Helper::ShortStringFromPWideChar,
            (ShortString, CharArray) => Helper::ShortStringFromCharArray,
            (ShortString, WideCharArray) => Helper::ShortStringFromWideCharArray,
            (AnsiString, ShortString) => Helper::AnsiStringFromShortString,
            (AnsiString, AnsiString) => Helper::AnsiStringFromAnsiString,
            (AnsiString, UnicodeString) => Helper::AnsiStringFromUnicodeString,
            (AnsiString, Char) => Helper::AnsiStringFromChar,
            (AnsiString, WideChar) => Helper::AnsiStringFromWideChar,
            (AnsiString, PChar) => Helper::AnsiStringFromPChar,
            (AnsiString, PWideChar) => Helper::AnsiStringFromPWideChar,
            (AnsiString, CharArray) => Helper::AnsiStringFromCharArray,
            (AnsiString, WideCharArray) => Helper::AnsiStringFromWideCharArray,
            (UnicodeString, ShortString) => Helper::UnicodeStringFromShortString,
            (UnicodeString, AnsiString) => Helper::UnicodeStringFromAnsiString,
            (UnicodeString, Char) => Helper::UnicodeStringFromChar,
            (UnicodeString, WideChar) => Helper::UnicodeStringFromWideChar,
            (UnicodeString, PChar) => Helper::UnicodeStringFromPChar,
            (UnicodeString, PWideChar) => Helper::UnicodeStringFromPWideChar,
            (UnicodeString, CharArray) => Helper::UnicodeStringFromCharArray,
            (UnicodeString, WideCharArray) => Helper::UnicodeStringFromWideCharArray,
            (UnicodeString, OleString) => Helper::UnicodeStringFromOleString,
            (OleString, UnicodeString) => Helper::OleStringFromUnicodeString,
            (OleString, CharArray) => Helper::OleStringFromCharArray,
            (OleString, WideCharArray) => Helper::OleStringFromWideCharArray,
            (Char, WideChar) => Helper::CharFromWideChar,
            (WideChar, Char) => Helper::WideCharFromChar,
            (CharArray, ShortString) => Helper::CharArrayFromShortString,
            (CharArray, AnsiString) => Helper::CharArrayFromAnsiString,
            (CharArray, UnicodeString) => Helper::CharArrayFromUnicodeString,
            (WideCharArray, ShortString) => Helper::WideCharArrayFromShortString,
            (WideCharArray, AnsiString) => Helper::WideCharArrayFromAnsiString,
            (WideCharArray, UnicodeString) => Helper::WideCharArrayFromUnicodeString,
            _ => return None,
        })
    }
}
