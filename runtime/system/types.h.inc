{ The names that System gives to the compiler's built-in types, and their limits. }

const
  CP_ACP = 0;
  CP_OEMCP = 1;
  CP_UTF16 = 1200;
  CP_UTF16BE = 1201;
  CP_ASCII = 20127;
  CP_UTF7 = 65000;
  CP_UTF8 = 65001;
  CP_NONE = $FFFF;

type
  Integer = SmallInt;
  Cardinal = LongWord;
  DWord = LongWord;
  Int8 = ShortInt;
  Int16 = SmallInt;
  Int32 = LongInt;
  UInt8 = Byte;
  UInt16 = Word;
  UInt32 = LongWord;
  UInt64 = QWord;
{$ifdef FPC_COMP_IS_INT64}
  Comp = type Int64;
{$endif}

{$ifdef CPU64}
  SizeInt = Int64;
  SizeUInt = QWord;
{$else}
  SizeInt = LongInt;
  SizeUInt = LongWord;
{$endif}
  PtrInt = SizeInt;
  PtrUInt = SizeUInt;
  IntPtr = PtrInt;
  UIntPtr = PtrUInt;
  ValSInt = SizeInt;
  ValUInt = SizeUInt;
  ALUSInt = SizeInt;
  ALUUInt = SizeUInt;
  NativeInt = type PtrInt;
  NativeUInt = type PtrUInt;
  HRESULT = type LongInt;
  TError = type LongInt;

  CodePointer = Pointer;
  CodePtrInt = PtrInt;
  CodePtrUInt = PtrUInt;
  FarPointer = Pointer;
  NearPointer = Pointer;
  NearCsPointer = Pointer;
  NearDsPointer = Pointer;
  NearSsPointer = Pointer;
  NearEsPointer = Pointer;
  NearFsPointer = Pointer;
  NearGsPointer = Pointer;

  Real = type Double;
{$ifdef FPC_HAS_TYPE_EXTENDED}
  ValReal = Extended;
{$else}
  ValReal = Double;
{$endif}
  TDateTime = type Double;
  TDate = type TDateTime;
  TTime = type TDateTime;

  AnsiChar = Char;
  TAnsiChar = Char;
  UTF8Char = Char;
  WChar = WideChar;
  UCS2Char = WideChar;
  UnicodeChar = WideChar;
{$if FPC_FULLVERSION >= 30301}
  UCS4Char = 0..$10FFFF;
  RTLString = AnsiString;
{$else}
  UCS4Char = type 0..$10FFFF;
{$endif}
  UCS4String = array of UCS4Char;
  UTF8String = type AnsiString(CP_UTF8);
  RawByteString = type AnsiString(CP_NONE);
  TSystemCodePage = Word;

  PByte = ^Byte;
  PShortInt = ^ShortInt;
  PWord = ^Word;
  PSmallInt = ^SmallInt;
  PInteger = ^Integer;
  PDWord = ^DWord;
  PLongWord = ^LongWord;
  PCardinal = ^Cardinal;
  PLongInt = ^LongInt;
  PQWord = ^QWord;
  PInt64 = ^Int64;
  PUInt64 = ^UInt64;
  PPtrInt = ^PtrInt;
  PPtrUInt = ^PtrUInt;
  PSizeInt = ^SizeInt;
  PSizeUInt = ^SizeUInt;
  PNativeInt = ^NativeInt;
  PNativeUInt = ^NativeUInt;
  PInt8 = PShortInt;
  PInt16 = PSmallInt;
  PInt32 = PLongInt;
  PIntPtr = PPtrInt;
  PUInt8 = PByte;
  PUInt16 = PWord;
  PUInt32 = PDWord;
  PUIntPtr = PPtrUInt;
  PPByte = ^PByte;
  PPLongInt = ^PLongInt;
  PError = ^TError;

  PBoolean = ^Boolean;
  PBoolean8 = ^Boolean8;
  PBoolean16 = ^Boolean16;
  PBoolean32 = ^Boolean32;
  PBoolean64 = ^Boolean64;
  PByteBool = ^ByteBool;
  PWordBool = ^WordBool;
  PLongBool = ^LongBool;
  PQWordBool = ^QWordBool;

  PSingle = ^Single;
  PDouble = ^Double;
  PPDouble = ^PDouble;
  PExtended = ^Extended;
  PCurrency = ^Currency;
  PComp = ^Comp;
  PDate = ^TDateTime;
  PDateTime = ^TDateTime;

  PPointer = ^Pointer;
  PPPointer = ^PPointer;
  PCodePointer = ^CodePointer;
  PPCodePointer = ^PCodePointer;

  PChar = ^Char;
  PPChar = ^PChar;
  PPPChar = ^PPChar;
  PAnsiChar = PChar;
  PPAnsiChar = PPChar;
  PPPAnsiChar = PPPChar;
  PUTF8Char = PChar;
  PWideChar = ^WideChar;
  PPWideChar = ^PWideChar;
  PPPWideChar = ^PPWideChar;
  PUCS2Char = PWideChar;
  PUnicodeChar = ^UnicodeChar;
  PUCS4Char = ^UCS4Char;
  MarshaledString = PWideChar;
  MarshaledAString = PAnsiChar;
  PMarshaledString = ^PWideChar;
  PMarshaledAString = ^PAnsiChar;

  PShortString = ^ShortString;
  PAnsiString = ^AnsiString;
  PRawByteString = ^RawByteString;
  PUTF8String = ^UTF8String;
  PWideString = ^WideString;
  PUnicodeString = ^UnicodeString;
  PVariant = ^Variant;
  POleVariant = ^OleVariant;

  TextFile = Text;
  TFileTextRecChar = UnicodeChar;
  PFileTextRecChar = ^TFileTextRecChar;
  TTextLineBreakStyle = (tlbsLF, tlbsCRLF, tlbsCR);

  TOpaqueData = record
  end;
  POpaqueData = ^TOpaqueData;
  OpaquePointer = type POpaqueData;

  TProcedure = procedure;

const
  MaxSmallInt = 32767;
  MaxInt = MaxSmallInt;
  MaxLongInt = $7FFFFFFF;
  MaxSIntValue = High(ValSInt);
  MaxUIntValue = High(ValUInt);

type
  IntegerArray = array[0..$EFFFFFF] of Integer;
  PIntegerArray = ^IntegerArray;
  PointerArray = array[0..512 * 1024 * 1024 - 2] of Pointer;
  PPointerArray = ^PointerArray;
  TPCharArray = packed array[0..MaxLongInt div SizeOf(PChar) - 1] of PChar;
  PPCharArray = ^TPCharArray;
  TUCS4CharArray = array[0..$EFFFFFF] of UCS4Char;
  PUCS4CharArray = ^TUCS4CharArray;
  TBoundArray = array of SizeInt;

{$if FPC_FULLVERSION >= 30301}
  TExitCode = LongInt;
  generic TArray<T> = array of T;

  Int128Rec = packed record
    case Byte of
      0: (Lo, Hi: QWord);
      1: (DWords: array[0..3] of DWord);
      2: (Words: array[0..7] of Word);
      3: (Bytes: array[0..15] of Byte);
  end;

  Float32 = LongWord;
  Float64 = record
    case Byte of
      0: (Dummy: Double);
      1: (Low, High: LongWord);
  end;
{$endif}

{$if FPC_FULLVERSION >= 30203}
const
  PtrToNil: Pointer = nil;
{$endif}
