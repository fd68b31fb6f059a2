//! The routines of System that compiled code calls, one in each row.
//!
//! A row is the routine's heading without the parameters' names, in System's own names for types.
//! `_` is an untyped parameter and `[T]` an open array. `|` separates overloads, and `on` names
//! the [`Targets`] of a routine that not all have.

use super::Targets;

/// One heading of a helper, in the table's notation.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    parameters: &'static str,
    /// Empty for a procedure.
    pub result: &'static str,
}

impl Heading {
    /// Each is a type, which may follow a mode.
    pub fn parameters(self) -> impl Iterator<Item = &'static str> {
        self.parameters.split_terminator(',').map(str::trim)
    }
}

macro_rules! helpers {
    ($($name:ident $(($($parameters:tt)*) $(-> $result:ident)?)|+ $(on $targets:ident)?;)*) => {
        names! {
            /// A routine of System that the compiler knows.
            Helper { $($name $(on $targets)?,)* }
        }

        impl Helper {
            /// One for each overload, in the order of their declarations.
            pub fn headings(self) -> &'static [Heading] {
                match self {
                    $(Helper::$name => &[$(Heading {
                        parameters: stringify!($($parameters)*),
                        result: stringify!($($result)?),
                    }),+],)*
                }
            }
        }
    };
}

helpers! {
    // Strings.
    StringRetain(Pointer);
    StringRelease(Pointer);
    StringClear(var Pointer);
    StringAssign(var Pointer, Pointer);
    StringCheckIndex(Pointer, SizeInt);
    StringCharacters(Pointer) -> Pointer;
    PCharLength(PChar) -> SizeInt;
    PWideCharLength(PWideChar) -> SizeInt;
    AnsiStringUnique(var RawByteString) -> Pointer;
    AnsiStringSetLength(var RawByteString, SizeInt, TSystemCodePage);
    AnsiStringSetBytes(var RawByteString, PChar, SizeInt, TSystemCodePage);
    AnsiStringConcat(var RawByteString, const RawByteString, const RawByteString, TSystemCodePage);
    AnsiStringConcatMany(var RawByteString, PRawByteString, SizeInt, TSystemCodePage);
    AnsiStringAppend(var RawByteString, const RawByteString, TSystemCodePage);
    AnsiStringAppendChar(var RawByteString, Char, TSystemCodePage);
    AnsiStringEqual(const RawByteString, const RawByteString) -> Boolean;
    AnsiStringCompare(const RawByteString, const RawByteString) -> SizeInt;
    AnsiStringInsert(const RawByteString, var RawByteString, SizeInt);
    AnsiStringDelete(var RawByteString, SizeInt, SizeInt);
    AnsiStringPart(const RawByteString, SizeInt, SizeInt) -> RawByteString;
    UnicodeStringUnique(var UnicodeString) -> Pointer;
    UnicodeStringSetLength(var UnicodeString, SizeInt);
    UnicodeStringConcat(var UnicodeString, const UnicodeString, const UnicodeString);
    UnicodeStringConcatMany(var UnicodeString, PUnicodeString, SizeInt);
    UnicodeStringAppend(var UnicodeString, const UnicodeString);
    UnicodeStringAppendChar(var UnicodeString, WideChar);
    UnicodeStringEqual(const UnicodeString, const UnicodeString) -> Boolean;
    UnicodeStringCompare(const UnicodeString, const UnicodeString) -> SizeInt;
    UnicodeStringInsert(const UnicodeString, var UnicodeString, SizeInt);
    UnicodeStringDelete(var UnicodeString, SizeInt, SizeInt);
    UnicodeStringPart(const UnicodeString, SizeInt, SizeInt) -> UnicodeString;
    OleStringRetain(var Pointer) on Windows;
    OleStringRelease(Pointer) on Windows;
    OleStringClear(var Pointer) on Windows;
    OleStringAssign(var Pointer, Pointer) on Windows;
    OleStringsRetain(PPointer) on Windows;
    OleStringsClear(PPointer) on Windows;
    OleStringCheckIndex(const WideString, SizeInt) on Windows;
    OleStringSetLength(var WideString, SizeInt) on Windows;
    OleStringConcat(var WideString, const WideString, const WideString) on Windows;
    OleStringConcatMany(var WideString, PWideString, SizeInt) on Windows;
    OleStringAppend(var WideString, const WideString) on Windows;
    OleStringAppendChar(var WideString, WideChar) on Windows;
    OleStringEqual(const WideString, const WideString) -> Boolean on Windows;
    OleStringCompare(const WideString, const WideString) -> SizeInt on Windows;
    OleStringInsert(const WideString, var WideString, SizeInt) on Windows;
    OleStringDelete(var WideString, SizeInt, SizeInt) on Windows;
    OleStringPart(const WideString, SizeInt, SizeInt) -> WideString on Windows;
    ShortStringAssign(var OpenString, const ShortString);
    ShortStringSetLength(var OpenString, SizeInt);
    ShortStringConcat(var OpenString, const ShortString, const ShortString);
    ShortStringConcatMany(var OpenString, PPointer, SizeInt);
    ShortStringAppend(var OpenString, const ShortString);
    ShortStringAppendChar(var OpenString, Char);
    ShortStringEqual(const ShortString, const ShortString) -> Boolean;
    ShortStringCompare(const ShortString, const ShortString) -> SizeInt;
    ShortStringInsert(const ShortString, var OpenString, SizeInt);
    ShortStringDelete(var OpenString, SizeInt, SizeInt);
    ShortStringPart(const ShortString, SizeInt, SizeInt) -> ShortString;

    // Conversions among the forms of text.
    AnsiStringFromAnsiString(var RawByteString, const RawByteString, TSystemCodePage);
    AnsiStringFromShortString(var RawByteString, const ShortString, TSystemCodePage);
    AnsiStringFromUnicodeString(var RawByteString, const UnicodeString, TSystemCodePage);
    AnsiStringFromChar(var RawByteString, Char, TSystemCodePage);
    AnsiStringFromWideChar(var RawByteString, WideChar, TSystemCodePage);
    AnsiStringFromPChar(var RawByteString, PChar, TSystemCodePage);
    AnsiStringFromPWideChar(var RawByteString, PWideChar, TSystemCodePage);
    AnsiStringFromCharArray(var RawByteString, PChar, SizeInt, Boolean, TSystemCodePage);
    AnsiStringFromWideCharArray(var RawByteString, PWideChar, SizeInt, Boolean, TSystemCodePage);
    UnicodeStringFromShortString(var UnicodeString, const ShortString);
    UnicodeStringFromAnsiString(var UnicodeString, const RawByteString);
    UnicodeStringFromChar(var UnicodeString, Char);
    UnicodeStringFromWideChar(var UnicodeString, WideChar);
    UnicodeStringFromPChar(var UnicodeString, PChar);
    UnicodeStringFromPWideChar(var UnicodeString, PWideChar);
    UnicodeStringFromCharArray(var UnicodeString, PChar, SizeInt, Boolean);
    UnicodeStringFromWideCharArray(var UnicodeString, PWideChar, SizeInt, Boolean);
    UnicodeStringFromOleString(var UnicodeString, const WideString) on Windows;
    OleStringFromUnicodeString(var WideString, const UnicodeString) on Windows;
    OleStringFromCharArray(var WideString, PChar, SizeInt, Boolean) on Windows;
    OleStringFromWideCharArray(var WideString, PWideChar, SizeInt, Boolean) on Windows;
    ShortStringFromAnsiString(var OpenString, const RawByteString);
    ShortStringFromUnicodeString(var OpenString, const UnicodeString);
    ShortStringFromChar(var OpenString, Char);
    ShortStringFromWideChar(var OpenString, WideChar);
    ShortStringFromPChar(var OpenString, PChar);
    ShortStringFromPWideChar(var OpenString, PWideChar);
    ShortStringFromCharArray(var OpenString, PChar, SizeInt, Boolean);
    ShortStringFromWideCharArray(var OpenString, PWideChar, SizeInt, Boolean);
    CharArrayFromShortString(PChar, SizeInt, const ShortString);
    CharArrayFromAnsiString(PChar, SizeInt, const RawByteString);
    CharArrayFromUnicodeString(PChar, SizeInt, const UnicodeString);
    WideCharArrayFromShortString(PWideChar, SizeInt, const ShortString);
    WideCharArrayFromAnsiString(PWideChar, SizeInt, const RawByteString);
    WideCharArrayFromUnicodeString(PWideChar, SizeInt, const UnicodeString);
    CharFromWideChar(WideChar) -> Char;
    WideCharFromChar(Char) -> WideChar;

    // Dynamic arrays.
    DynArrayRetain(Pointer);
    DynArrayRelease(Pointer, Pointer);
    DynArrayAssign(var Pointer, Pointer, Pointer);
    DynArrayCheckIndex(Pointer, SizeInt);
    DynArrayResize(var Pointer, Pointer, SizeInt);
    DynArrayFromItems(var Pointer, Pointer, Pointer, SizeInt);
    DynArrayInsert(var Pointer, Pointer, SizeInt, Pointer, SizeInt);
    DynArrayDelete(var Pointer, Pointer, SizeInt, SizeInt);
    DynArrayClear(var Pointer, Pointer);
    DynArraySetLength(var Pointer, Pointer, SizeInt, PSizeInt);
    DynArrayPart(Pointer, Pointer, SizeInt, SizeInt) -> TBoundArray;
    OpenArrayPart(PByte, SizeInt, SizeInt, Pointer, SizeInt, SizeInt) -> TBoundArray;
    DynArrayJoined(Pointer, const [Pointer]) -> TBoundArray;

    // Memory, and runs of bits.
    HeapAllocate(SizeUInt) -> Pointer;
    HeapAllocateZeroed(SizeUInt) -> Pointer;
    HeapFree(Pointer);
    FillChar(var _, SizeInt, Byte) | (var _, SizeInt, Boolean) | (var _, SizeInt, Char);
    InitializeArray(Pointer, Pointer, SizeInt);
    FinalizeArray(Pointer, Pointer, SizeInt);
    LoadBits(PByte, LongInt, LongInt) -> QWord;
    StoreBits(PByte, LongInt, LongInt, QWord);
    IncludeRange(PByte, SizeInt, SizeInt, SizeInt);
    ArrangeAsSet(Pointer, SizeInt) -> SizeInt;
    SetWordAt(Pointer, SizeInt, SizeInt) -> SizeUInt;
    NextSetBit(Pointer, SizeInt, var SizeUInt, var SizeInt) -> Boolean;

    // Atomic operations.
    AtomicAdd(var ShortInt, ShortInt) -> ShortInt | (var SmallInt, SmallInt) -> SmallInt
        | (var LongInt, LongInt) -> LongInt | (var Int64, Int64) -> Int64;
    AtomicReplace(var ShortInt, ShortInt) -> ShortInt | (var SmallInt, SmallInt) -> SmallInt
        | (var LongInt, LongInt) -> LongInt | (var Int64, Int64) -> Int64;
    AtomicCompareExchange(var ShortInt, ShortInt, ShortInt) -> ShortInt | (var SmallInt, SmallInt, SmallInt) -> SmallInt
        | (var LongInt, LongInt, LongInt) -> LongInt | (var Int64, Int64, Int64) -> Int64;

    // Checks, and their failures.
    FailRangeCheck();
    FailOverflowCheck();
    FailDivisionByZero();
    CheckStack(var Byte);
    FailWithCode(LongInt);
    FailAbstractCall();
    FailAssertion(const ShortString, const ShortString, LongInt);
    CheckSafeCall(HResult);
    FailMissingSlot(PChar);
    LiveInstance(Pointer) -> Pointer;
    LiveObject(Pointer, SizeInt, PVmt) -> Pointer;
    RunError(Word) | ();
    ClaimStack(SizeInt) on BareMetal;

    // Exceptions and long jumps.
    PushTry(var TTryRecord);
    NarrowTry(var TTryRecord, PClass) on Windows;
    SwitchFiber(Pointer) on Windows;
    PushCleanup(var TCleanupRecord, TCleanupRoutine, Pointer);
    PopRecord(var TChainRecord);
    RaiseObject(TObject);
    RaiseObjectAt(TObject, CodePointer, Pointer);
    ReRaise();
    MatchException(TClass) -> TObject;
    EndHandler();
    MarkLanding();
    MarkJumpTarget(var jmp_buf);
    JumpValue(var jmp_buf) -> LongInt;
    JumpTo(var jmp_buf, LongInt);
    HandleSafeCallException(TObject) -> HResult;
    SetJmp(var jmp_buf) -> LongInt;
    LongJmp(var jmp_buf, LongInt);
    BlockJumpBuffer() -> Pointer;

    // Instances.
    BeginConstruction(var TCleanupRecord, Pointer, PtrInt) -> TObject;
    EndConstruction(var TCleanupRecord, TObject);
    GuardConstruction(var TCleanupRecord, TObject);
    CompleteConstruction(var TCleanupRecord, TObject);
    BeginDestruction(TObject, PtrInt);
    EndDestruction(TObject);
    BeginObjectConstruction(Pointer, Pointer, SizeInt) -> Pointer;
    EndObjectConstruction(Pointer, Pointer, Pointer, SizeInt);
    EndObjectDestruction(Pointer, PtrInt);
    AllocateInstance(TClass, SizeUInt) -> TObject;
    AllocatePlainInstance(TClass, SizeUInt) -> TObject;
    ObjectIs(TObject, TClass) -> Boolean;
    ObjectAs(TObject, TClass) -> TObject;

    // Function references.
    CapsuleOpen(Pointer, SizeInt, CodePointer) -> Pointer;
    CapsuleRetain(Pointer);
    CapsuleRelease(Pointer);
    CapsuleLeave(Pointer);
    ClosureQuery(Pointer, constref TGuid, out _) -> LongInt;
    ClosureAddRef(Pointer) -> LongInt;
    ClosureRelease(Pointer) -> LongInt;

    // Counted classes.
    CountedRetain(Pointer);
    CountedRelease(Pointer);
    CountedClear(var Pointer);
    CountedAssign(var Pointer, Pointer);
    InstanceRetain(Pointer);
    InstanceRelease(Pointer);
    InstanceClear(var Pointer);
    InstanceAssign(var Pointer, Pointer);
    CountedAllocate(TClass, SizeInt) -> Pointer;
    CountedNewInstance(TClass) -> TObject;
    CountedSurvives(Pointer) -> Boolean;
    CountedCleanup(TObject);
    CountedFree(Pointer);
    CountedTrack(Pointer, CodePointer) -> Pointer;
    CountedVisit(var Pointer);

    // Interfaces.
    InterfaceRetain(Pointer);
    InterfaceRelease(Pointer);
    InterfaceClear(var Pointer);
    InterfaceAssign(var Pointer, Pointer);
    ObjectSupports(TObject, constref TGuid) -> Boolean;
    ObjectAsInterface(TObject, constref TGuid) -> IInterface;
    ObjectSupportsCorba(TObject, const ShortString) -> Boolean;
    ObjectAsCorba(TObject, const ShortString) -> Pointer;
    InterfaceSupports(const IInterface, constref TGuid) -> Boolean;
    InterfaceAsInterface(const IInterface, constref TGuid) -> IInterface;
    InterfaceIs(const IInterface, TClass) -> Boolean;
    InterfaceAsObject(const IInterface, TClass) -> TObject;
    InterfaceToObject(const IInterface) -> TObject;
    WeakCell(const IInterface) -> IInterface;
    WeakTarget(const IInterface) -> Pointer;

    // Variants.
    VariantInit(var TVarData);
    VariantClear(var TVarData);
    VariantAddRef(var TVarData);
    VariantCopy(var TVarData, const TVarData);
    VariantInvoke(PVarData, var TVarData, PCallDesc, Pointer);
    DispatchById(Pointer, Pointer, PDispDesc, Pointer);
    VariantFromDynArray(Pointer, Pointer) -> Variant;
    DynArrayFromVariant(var _, const Variant, Pointer);
    VariantFromInterface(const IInterface) -> Variant;
    InterfaceFromVariant(const Variant) -> IInterface;
    VariantFromDispatch(const IDispatch) -> Variant;
    DispatchFromVariant(const Variant) -> IDispatch;
    VarArrayGet(const Variant, const [LongInt]) -> Variant;
    VarArrayPut(var Variant, const Variant, const [LongInt]);

    // Reals, in their own precision.
    AbsOfSingle(Single) -> Single;
    SqrOfSingle(Single) -> Single;
    SqrtOfSingle(Single) -> Single;
    TruncOfSingle(Single) -> Int64;
    RoundOfSingle(Single) -> Int64;
    AbsOfDouble(Double) -> Double;
    SqrOfDouble(Double) -> Double;
    SqrtOfDouble(Double) -> Double;
    TruncOfDouble(Double) -> Int64;
    RoundOfDouble(Double) -> Int64;
    RoundOfCurrency(Currency) -> Int64;
    ProductOfCurrencies(Currency, Currency) -> Currency;

    // Inline here, but a call under fpc, which decides the order of operands.
    Exp(ValReal) -> ValReal;

    // What fast math calls.
    FastSin(Double) -> ValReal on WithExtended;
    FastCos(Double) -> ValReal on WithExtended;
    FastArcTan(Double) -> ValReal on WithExtended;
    FastLn(Double) -> ValReal on WithExtended;
    FastExp(Double) -> ValReal on WithExtended;

    // The float settings, whose changes lowering watches for.
    Set8087CW(Word) on X86;
    SetMXCSR(LongWord) on X86;
    SetSSECSR(LongWord) on X86;

    // Str and Val.
    StrEnumeration(LongInt, SizeInt, const RawByteString) -> ShortString;
    StrSigned(Int64, SizeInt) -> ShortString;
    StrUnsigned(QWord, SizeInt) -> ShortString;
    StrBoolean(Boolean, SizeInt) -> ShortString;
    StrReal(ValReal, SizeInt, SizeInt, Byte) -> ShortString;
    StrCurrency(Currency, SizeInt, SizeInt) -> ShortString;
    ValEnumeration(const ShortString, const RawByteString, out SizeInt) -> LongInt;
    ValSource(const RawByteString) -> ShortString;
    ValSigned(const ShortString, SizeInt, out SizeInt) -> Int64;
    ValUnsigned(const ShortString, out SizeInt) -> QWord;
    ValFloat(const ShortString, out SizeInt) -> ValReal;
    ValCurrency(const ShortString, out SizeInt) -> Currency;

    // Writing.
    WriteRecord(var _, const _);
    WriteIsoString(var Text, const RawByteString, SizeInt);
    WriteIsoBoolean(var Text, Boolean, SizeInt);
    WriteIsoReal(var Text, ValReal, SizeInt, SizeInt, Byte);
    WriteChar(var Text, Char, SizeInt);
    WriteShortString(var Text, const ShortString, SizeInt);
    WriteAnsiString(var Text, const RawByteString, SizeInt);
    WriteUnicodeString(var Text, const UnicodeString, SizeInt);
    WritePChar(var Text, PChar, SizeInt);
    WriteCharArray(var Text, const [Char], SizeInt, Boolean);
    WriteSigned(var Text, Int64, SizeInt);
    WriteUnsigned(var Text, QWord, SizeInt);
    WriteBoolean(var Text, Boolean, SizeInt);
    WriteReal(var Text, ValReal, SizeInt, SizeInt, Byte);
    WriteCurrency(var Text, Currency, SizeInt, SizeInt);
    WriteEnumeration(var Text, LongInt, SizeInt, const RawByteString);
    WriteVariant(var Text, const Variant, SizeInt);
    FinishWrite(var Text);
    FinishWriteLine(var Text);

    // Reading.
    ReadRecord(var _, var _);
    ReadIsoChar(var Text) -> Char;
    ReadIsoSigned(var Text) -> Int64;
    ReadIsoUnsigned(var Text) -> QWord;
    ReadIsoReal(var Text) -> ValReal;
    ReadChar(var Text) -> Char;
    ReadShortString(var Text, SizeInt) -> ShortString;
    ReadPChar(var Text, PChar);
    ReadCharArray(var Text, var [Char], Boolean);
    ReadAnsiString(var Text, TSystemCodePage) -> RawByteString;
    ReadUnicodeString(var Text) -> UnicodeString;
    ReadWideChar(var Text) -> WideChar;
    ReadSigned(var Text) -> Int64;
    ReadUnsigned(var Text) -> QWord;
    ReadReal(var Text) -> ValReal;
    ReadCurrency(var Text) -> Currency;
    ReadEnumeration(var Text, const RawByteString) -> LongInt;
    FinishRead(var Text);
    FinishReadLine(var Text);

    // Files.
    ResetRecords(var _, SizeInt);
    RewriteRecords(var _, SizeInt);
    StandardInput() -> PText;
    StandardOutput() -> PText;
    TextWindow(var Text) -> Pointer;
    RecordWindow(var file, SizeInt) -> Pointer;
    ResetIsoRecords(var file, SizeInt, const RawByteString);
    RewriteIsoRecords(var file, SizeInt, const RawByteString);
    BindProgramText(var Text, LongInt, const RawByteString);
    BindProgramRecords(var file, LongInt, const RawByteString);
    ReleaseProgramText(var Text);
    CheckIo();
    OpenStringOutput(var Text, var RawByteString, TSystemCodePage);
    OpenStringInput(var Text, var RawByteString);
    EncodeStringInput(const UnicodeString) -> RawByteString;
    UseTextBuffer(var Text, var _, SizeInt);

    // Programs, libraries and callbacks.
    MeetThread();
    RunProgram(LongInt, PPChar, PPChar, PProgramTable) on NotWindows;
    StartLibrary(LongInt, PPChar, PPChar, PProgramTable) on NotWindows;
    StopLibrary() on NotWindows;
    RunWindowsProgram(PProgramTable) on Windows;
    EnterLibrary(THandle, LongWord, Pointer, PProgramTable) -> LongBool on Windows;
    ListResourceStrings() -> PProgramTable;
    ListDescriptions() -> Pointer;
    AddExitProc(TProcedure);
    LocalEntry(const TMethod, Boolean) -> CodePointer;
}
