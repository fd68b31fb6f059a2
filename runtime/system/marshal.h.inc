{ Delphi's routines for handing memory and text to foreign code. }

type
  TPtrWrapper = record
  private
    FValue: Pointer;
    class function GetNilValue: TPtrWrapper; static; inline;
  public
    constructor Create(AValue: PtrInt); overload;
    constructor Create(AValue: Pointer); overload;
    function ToPointer: Pointer; inline;
    function ToInteger: PtrInt; inline;
    class operator =(Left, Right: TPtrWrapper): Boolean; inline;
    class property NilValue: TPtrWrapper read GetNilValue;
    property Value: Pointer read FValue write FValue;
  end;
  TPtrWrapperArray = array of TPtrWrapper;

  TMarshal = class sealed
  public type
    TUnicodeCharArray = array of UnicodeChar;
    TInt8Array = array of Int8;
    TInt16Array = array of Int16;
    TInt32Array = array of Int32;
    TInt64Array = array of Int64;
    TUInt8Array = array of UInt8;
    TUInt16Array = array of UInt16;
    TUInt32Array = array of UInt32;
    TUInt64Array = array of UInt64;
  public
    { It has no instances, so this is a run-time error. }
    constructor Create;

    class function AllocMem(Size: SizeInt): TPtrWrapper; static;
    class function ReallocMem(OldPtr: TPtrWrapper; NewSize: SizeInt): TPtrWrapper; static;
    class procedure FreeMem(Ptr: TPtrWrapper); static;
    class procedure Move(Src, Dest: TPtrWrapper; Count: SizeInt); static;
    class function UnsafeAddrOf(var Value): TPtrWrapper; static;

    class function ReadByte(Ptr: TPtrWrapper; Ofs: SizeInt = 0): Byte; static;
    class procedure WriteByte(Ptr: TPtrWrapper; Ofs: SizeInt; Value: Byte); static;
    class procedure WriteByte(Ptr: TPtrWrapper; Value: Byte); static;
    class function ReadInt16(Ptr: TPtrWrapper; Ofs: SizeInt = 0): Int16; static;
    class procedure WriteInt16(Ptr: TPtrWrapper; Ofs: SizeInt; Value: Int16); static;
    class procedure WriteInt16(Ptr: TPtrWrapper; Value: Int16); static;
    class function ReadInt32(Ptr: TPtrWrapper; Ofs: SizeInt = 0): Int32; static;
    class procedure WriteInt32(Ptr: TPtrWrapper; Ofs: SizeInt; Value: Int32); static;
    class procedure WriteInt32(Ptr: TPtrWrapper; Value: Int32); static;
    class function ReadInt64(Ptr: TPtrWrapper; Ofs: SizeInt = 0): Int64; static;
    class procedure WriteInt64(Ptr: TPtrWrapper; Ofs: SizeInt; Value: Int64); static;
    class procedure WriteInt64(Ptr: TPtrWrapper; Value: Int64); static;
    class function ReadPtr(Ptr: TPtrWrapper; Ofs: SizeInt = 0): TPtrWrapper; static;
    class procedure WritePtr(Ptr: TPtrWrapper; Ofs: SizeInt; Value: TPtrWrapper); static;
    class procedure WritePtr(Ptr: TPtrWrapper; Value: TPtrWrapper); static;

    { StartIndex and Count are in elements. }
    class procedure Copy(const Src: TUnicodeCharArray; StartIndex: SizeInt; Dest: TPtrWrapper;
      Count: SizeInt); static;
    class procedure Copy(Src: TPtrWrapper; var Dest: TUnicodeCharArray; StartIndex, Count: SizeInt); static;
    class procedure Copy(const Src: TInt8Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt); static;
    class procedure Copy(Src: TPtrWrapper; var Dest: TInt8Array; StartIndex, Count: SizeInt); static;
    class procedure Copy(const Src: TInt16Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt); static;
    class procedure Copy(Src: TPtrWrapper; var Dest: TInt16Array; StartIndex, Count: SizeInt); static;
    class procedure Copy(const Src: TInt32Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt); static;
    class procedure Copy(Src: TPtrWrapper; var Dest: TInt32Array; StartIndex, Count: SizeInt); static;
    class procedure Copy(const Src: TInt64Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt); static;
    class procedure Copy(Src: TPtrWrapper; var Dest: TInt64Array; StartIndex, Count: SizeInt); static;
    class procedure Copy(const Src: TUInt8Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt); static;
    class procedure Copy(Src: TPtrWrapper; var Dest: TUInt8Array; StartIndex, Count: SizeInt); static;
    class procedure Copy(const Src: TUInt16Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt); static;
    class procedure Copy(Src: TPtrWrapper; var Dest: TUInt16Array; StartIndex, Count: SizeInt); static;
    class procedure Copy(const Src: TPtrWrapperArray; StartIndex: SizeInt; Dest: TPtrWrapper;
      Count: SizeInt); static;
    class procedure Copy(Src: TPtrWrapper; var Dest: TPtrWrapperArray; StartIndex, Count: SizeInt); static;

    { A fixed array or string stays where it is until it is unfixed. }
    generic class function FixArray<T>(const Arr: specialize TArray<T>): TPtrWrapper; static;
    generic class procedure UnfixArray<T>(ArrPtr: TPtrWrapper); static;
    class function FixString(var Str: UnicodeString): TPtrWrapper; static;
    class function UnsafeFixString(const Str: UnicodeString): TPtrWrapper; static;
    class procedure UnfixString(Ptr: TPtrWrapper); static;

    class function AsAnsi(const S: UnicodeString): AnsiString; static;
    class function AsAnsi(S: PUnicodeChar): AnsiString; static;
    class function InString(const S: UnicodeString): PUnicodeChar; static;
    class function OutString(const S: UnicodeString): PUnicodeChar; static;
    class function InOutString(const S: UnicodeString): PUnicodeChar; static;

    { Each block ends with a zero, and is for FreeMem. }
    class function AllocStringAsUnicode(const Str: UnicodeString): TPtrWrapper; static;
    class function AllocStringAsAnsi(S: PUnicodeChar; Len: SizeInt; CodePage: Word): TPtrWrapper; static;
    class function AllocStringAsAnsi(const Str: UnicodeString): TPtrWrapper; static;
    class function AllocStringAsAnsi(const Str: UnicodeString; CodePage: Word): TPtrWrapper; static;
    class function AllocStringAsUtf8(const Str: UnicodeString): TPtrWrapper; static;
    class function AllocStringAsAnsi(S: PUnicodeChar): TPtrWrapper; static;
    class function AllocStringAsAnsi(S: PUnicodeChar; CodePage: Word): TPtrWrapper; static;
    class function AllocStringAsUtf8(S: PUnicodeChar): TPtrWrapper; static;

    { A negative Len reads up to the first zero. }
    class function ReadStringAsAnsi(CodePage: Word; Ptr: TPtrWrapper; Len: SizeInt = -1): UnicodeString; static;
    class function ReadStringAsAnsi(Ptr: TPtrWrapper; Len: SizeInt = -1): UnicodeString; static;
    class function ReadStringAsUtf8(Ptr: TPtrWrapper; Len: SizeInt = -1): UnicodeString; static;
    class function ReadStringAsUnicode(Ptr: TPtrWrapper; Len: SizeInt = -1): UnicodeString; static;
    class function ReadStringAsAnsiUpTo(CodePage: Word; Ptr: TPtrWrapper; MaxLen: SizeInt): UnicodeString; static;
    class function ReadStringAsUtf8UpTo(Ptr: TPtrWrapper; MaxLen: SizeInt): UnicodeString; static;
    class function ReadStringAsUnicodeUpTo(Ptr: TPtrWrapper; MaxLen: SizeInt): UnicodeString; static;

    { Ofs is in bytes. A negative MaxCharsIncNull sets no limit, and only then is a zero added. }
    class procedure WriteStringAsAnsi(Ptr: TPtrWrapper; Ofs: SizeInt; const Value: UnicodeString;
      MaxCharsIncNull: SizeInt; CodePage: Word); static;
    class procedure WriteStringAsAnsi(Ptr: TPtrWrapper; const Value: UnicodeString;
      MaxCharsIncNull: SizeInt; CodePage: Word); static;
    class procedure WriteStringAsAnsi(Ptr: TPtrWrapper; Ofs: SizeInt; const Value: UnicodeString;
      MaxCharsIncNull: SizeInt); static;
    class procedure WriteStringAsAnsi(Ptr: TPtrWrapper; const Value: UnicodeString;
      MaxCharsIncNull: SizeInt); static;
    class procedure WriteStringAsUtf8(Ptr: TPtrWrapper; Ofs: SizeInt; const Value: UnicodeString;
      MaxCharsIncNull: SizeInt); static;
    class procedure WriteStringAsUtf8(Ptr: TPtrWrapper; const Value: UnicodeString;
      MaxCharsIncNull: SizeInt); static;
    class procedure WriteStringAsUnicode(Ptr: TPtrWrapper; Ofs: SizeInt;
      const Value: UnicodeString; MaxCharsIncNull: SizeInt); static;
    class procedure WriteStringAsUnicode(Ptr: TPtrWrapper; const Value: UnicodeString;
      MaxCharsIncNull: SizeInt); static;
  end;
