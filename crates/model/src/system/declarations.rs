//! The types, variables, methods and fields of System that the compiler names.

use super::Targets;

names! {
    /// A type of System.
    #[allow(non_camel_case_types)]
    SystemType {
        // Records that compiled code lays out.
        FileRec,
        jmp_buf,
        TCleanupRecord,
        TGuid,
        TMethod,
        TextRec,
        TResourceStringRecord,
        TStringHeader,
        TTryRecord,
        TVarData,
        TVarRec,

        // Types that have rules of their own.
        IDispatch,
        IUnknown,
        RawByteString,
        TCustomAttribute,
        TDateTime,
        TFPUExceptionMask,
        TFPUPrecisionMode,
        TFPURoundingMode,
        TObject,
        TTypeKind,
        UnsafeAttribute,
        UTF8String,
        WeakAttribute,
    }
}

names! {
    /// A variable of System.
    SystemVariable {
        ErrorProc,
        ExceptProc,
        ExitProc,
        LinksNoRecords on BareMetal,
        RunsAlone on Hosted,
    }
}

names! {
    /// A method of TObject.
    RootMethod {
        AfterConstruction,
        BeforeDestruction,
        Destroy,
        FreeInstance,
        InitInstance,
        NewInstance,
    }
}

macro_rules! fields {
    ($($record:ident.$name:ident: $ty:ident;)*) => {
        names! {
            /// A field of one of System's records.
            SystemField { $($name,)* }
        }

        impl SystemField {
            pub fn record(self) -> SystemType {
                match self {
                    $(SystemField::$name => SystemType::$record,)*
                }
            }

            /// System's name for the field's type.
            pub fn type_name(self) -> &'static str {
                match self {
                    $(SystemField::$name => stringify!($ty),)*
                }
            }
        }
    };
}

fields! {
    TResourceStringRecord.CurrentValue: AnsiString;
    TStringHeader.CodePage: TSystemCodePage;
    TStringHeader.ElementSize: Word;
    TStringHeader.References: TStringReferences;
    TStringHeader.Length: SizeInt;
    TTryRecord.Registers: TJumpRegisters;
}
