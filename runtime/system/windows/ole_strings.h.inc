{ WideString, which on Windows is COM's BSTR.

  It is nil, or points past the number of its bytes at characters that end with a zero one.
  It has no count: each variable owns what it holds, and assignment copies. An empty one
  that comes from COM need not be nil. }

type
  TWideStringManager = TUnicodeStringManager;

const
  { It has no effect: the strings always come from SysAllocStringLen. }
  WinWideStringAlloc: Boolean = True deprecated;

procedure UniqueString(var S: WideString);
function UpCase(const S: WideString): WideString;
function UTF8Encode(const S: WideString): RawByteString;

function Pos(C: Char; const S: WideString; Offset: SizeInt = 1): SizeInt;
function Pos(C: WideChar; const S: WideString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr, S: WideString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr: ShortString; const S: WideString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr: RawByteString; const S: WideString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr: WideString; const S: RawByteString; Offset: SizeInt = 1): SizeInt;

{ The source is a BSTR, and may hold zeros. }
function OleStrToString(Source: PWideChar): UnicodeString;
procedure OleStrToStrVar(Source: PWideChar; var Dest: UnicodeString);
procedure OleStrToStrVar(Source: PWideChar; var Dest: AnsiString);
{ The caller frees the result with SysFreeString. It is never nil. }
function StringToOleStr(const Source: AnsiString): PWideChar;
function StringToOleStr(const Source: UnicodeString): PWideChar;

{ ---- For compiled code, as the routines for UnicodeString are ---- }

{ Replaces a borrowed string with a copy. }
procedure OleStringRetain(var S: Pointer); compilerproc;
procedure OleStringRelease(S: Pointer); compilerproc;
procedure OleStringClear(var S: Pointer); compilerproc;
procedure OleStringAssign(var Dest: Pointer; Source: Pointer); compilerproc;
{ Places are the addresses of strings, and then nil. }
procedure OleStringsRetain(Places: PPointer); compilerproc;
procedure OleStringsClear(Places: PPointer); compilerproc;
procedure OleStringCheckIndex(const S: WideString; Index: SizeInt); compilerproc;
procedure OleStringSetLength(var S: WideString; NewLength: SizeInt); compilerproc;
procedure OleStringConcat(var Dest: WideString; const Left, Right: WideString); compilerproc;
procedure OleStringConcatMany(var Dest: WideString; Parts: PWideString; Count: SizeInt); compilerproc;
procedure OleStringAppend(var Dest: WideString; const Tail: WideString); compilerproc;
procedure OleStringAppendChar(var Dest: WideString; Tail: WideChar); compilerproc;
function OleStringEqual(const Left, Right: WideString): Boolean; compilerproc;
function OleStringCompare(const Left, Right: WideString): SizeInt; compilerproc;
procedure OleStringInsert(const Source: WideString; var S: WideString; Index: SizeInt); compilerproc;
procedure OleStringDelete(var S: WideString; Index, Count: SizeInt); compilerproc;
function OleStringPart(const Source: WideString; Index, Count: SizeInt): WideString; compilerproc;

{ Other conversions go through UnicodeString. }
procedure UnicodeStringFromOleString(var Dest: UnicodeString; const Source: WideString); compilerproc;
procedure OleStringFromUnicodeString(var Dest: WideString; const Source: UnicodeString); compilerproc;
procedure OleStringFromCharArray(var Dest: WideString; Source: PChar; Count: SizeInt;
  ZeroBased: Boolean); compilerproc;
procedure OleStringFromWideCharArray(var Dest: WideString; Source: PWideChar; Count: SizeInt;
  ZeroBased: Boolean); compilerproc;
