//! The predeclared types. Their indices are constants, the same in every model.

use crate::{
    CODE_PAGE_DEFAULT, Entry, FileKind, Model, Ordinal, OrdinalKind, Owner, Path, PointerType,
    RealKind, SetType, StringKind, Symbol, Type, TypeId, TypeKind, UnitId,
};

fn integer(size: u8, signed: bool) -> TypeKind {
    TypeKind::Ordinal(Ordinal::integer(size, signed))
}

fn ranged(kind: OrdinalKind, size: u8, high: i128) -> TypeKind {
    TypeKind::Ordinal(Ordinal { kind, low: 0, high, size })
}

fn c_boolean(size: u8) -> TypeKind {
    TypeKind::Ordinal(Ordinal { kind: OrdinalKind::CBoolean, ..Ordinal::integer(size, true) })
}

macro_rules! builtins {
    ($($constant:ident $name:literal $kind:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position {
            $($constant,)*
        }

        impl TypeId {
            $(pub const $constant: TypeId = TypeId(Position::$constant as u32);)*
        }

        fn all() -> Vec<(&'static str, TypeKind)> {
            vec![$(($name, $kind),)*]
        }
    };
}

// A name that is no identifier stays out of System's scope.
builtins! {
    ERROR "{error}" TypeKind::Error;
    VOID "{untyped}" TypeKind::Void;
    NIL "{nil}" TypeKind::Nil;
    U8 "Byte" integer(1, false);
    I8 "ShortInt" integer(1, true);
    U16 "Word" integer(2, false);
    I16 "SmallInt" integer(2, true);
    U32 "LongWord" integer(4, false);
    I32 "LongInt" integer(4, true);
    U64 "QWord" integer(8, false);
    I64 "Int64" integer(8, true);
    BOOLEAN "Boolean" ranged(OrdinalKind::Boolean, 1, 1);
    BOOLEAN8 "Boolean8" ranged(OrdinalKind::Boolean, 1, 1);
    BOOLEAN16 "Boolean16" ranged(OrdinalKind::Boolean, 2, 1);
    BOOLEAN32 "Boolean32" ranged(OrdinalKind::Boolean, 4, 1);
    BOOLEAN64 "Boolean64" ranged(OrdinalKind::Boolean, 8, 1);
    BYTE_BOOL "ByteBool" c_boolean(1);
    WORD_BOOL "WordBool" c_boolean(2);
    LONG_BOOL "LongBool" c_boolean(4);
    QWORD_BOOL "QWordBool" c_boolean(8);
    CHAR "Char" ranged(OrdinalKind::Char, 1, 0xFF);
    WIDE_CHAR "WideChar" ranged(OrdinalKind::WideChar, 2, 0xFFFF);
    SINGLE "Single" TypeKind::Real(RealKind::Single);
    DOUBLE "Double" TypeKind::Real(RealKind::Double);
    EXTENDED "Extended" TypeKind::Real(RealKind::Extended);
    C_EXTENDED "CExtended" TypeKind::Real(RealKind::CExtended);
    COMP "Comp" TypeKind::Real(RealKind::Comp);
    CURRENCY "Currency" TypeKind::Real(RealKind::Currency);
    POINTER "Pointer" TypeKind::Pointer(PointerType { target: TypeId::VOID.into(), arithmetic: true });
    SHORT_STRING "ShortString" TypeKind::String(StringKind::Short(255));
    OPEN_STRING "OpenString" TypeKind::String(StringKind::Open);
    ANSI_STRING "AnsiString" TypeKind::String(StringKind::Ansi(CODE_PAGE_DEFAULT));
    UNICODE_STRING "UnicodeString" TypeKind::String(StringKind::Unicode);
    WIDE_STRING "WideString" TypeKind::String(StringKind::Wide);
    TEXT "Text" TypeKind::File(FileKind::Text);
    FILE "{file}" TypeKind::File(FileKind::Untyped);
    TYPED_FILE "TypedFile" TypeKind::File(FileKind::Typed(TypeId::VOID));
    VARIANT "Variant" TypeKind::Variant { ole: false };
    OLE_VARIANT "OleVariant" TypeKind::Variant { ole: true };
    STRING_LITERAL "{string literal}" TypeKind::String(StringKind::Ansi(CODE_PAGE_DEFAULT));
    WIDE_LITERAL "{wide string literal}" TypeKind::String(StringKind::Unicode);
    EMPTY_SET "{empty set}" TypeKind::Set(SetType { element: TypeId::VOID, base: 0, size: 4 });
}

impl TypeId {
    pub fn integer(size: u64, signed: bool) -> TypeId {
        match (size, signed) {
            (1, false) => TypeId::U8,
            (1, true) => TypeId::I8,
            (2, false) => TypeId::U16,
            (2, true) => TypeId::I16,
            (4, false) => TypeId::U32,
            (4, true) => TypeId::I32,
            (_, false) => TypeId::U64,
            (_, true) => TypeId::I64,
        }
    }
}

pub(crate) fn declare(model: &Model) {
    let system = UnitId::SYSTEM;
    for (text, kind) in all() {
        let is_missing = model.target.extended.is_none()
            && matches!(kind, TypeKind::Real(RealKind::Extended | RealKind::CExtended));
        let kind = match kind {
            TypeKind::String(StringKind::Wide) if model.target.is_windows() => {
                TypeKind::String(StringKind::Ole)
            }
            _ => kind,
        };
        let name = model.names.intern(text);
        // fpc's main branch makes Char another name for AnsiChar.
        let is_renamed = text == "Char" && model.library.is_main();
        let own = if is_renamed { model.names.intern("AnsiChar") } else { name };
        let ty = model.add_type(
            crate::LayerId::BASE,
            Type::new(kind, Path::new(system, Owner::Unit(system), Some(own), 0)),
        );
        // If Comp is an integer, System declares it.
        let is_named =
            !(text.starts_with('{') || ty == TypeId::COMP && model.target.has_ordinal_counts());
        if is_named {
            let symbol = Symbol::Type(if is_missing { TypeId::DOUBLE } else { ty });
            model[system].scope.insert(model.names.fold(name), Entry::predeclared(name, symbol));
        }
    }
}
