{ UnicodeString, the Unicode encodings, and the manager through which a unit
  such as cwstring brings code pages, letter case and collation. }

type
  TCompareOption = (coIgnoreCase);
  TCompareOptions = set of TCompareOption;
  TStandardCodePageEnum = (scpAnsi, scpConsoleInput, scpConsoleOutput, scpFileSystemSingleByte);

  TUnicodeStringManager = record
    Wide2AnsiMoveProc: procedure(Source: PWideChar; var Dest: RawByteString; CP: TSystemCodePage; Len: SizeInt);
    Ansi2WideMoveProc: procedure(Source: PChar; CP: TSystemCodePage; var Dest: WideString; Len: SizeInt);
    UpperWideStringProc: function(const S: WideString): WideString;
    LowerWideStringProc: function(const S: WideString): WideString;
    CompareWideStringProc: function(const S1, S2: WideString; Options: TCompareOptions): PtrInt;
    CharLengthPCharProc: function(const Str: PChar): PtrInt;
    CodePointLengthProc: function(const Str: PChar; MaxLookAhead: PtrInt): PtrInt;
    UpperAnsiStringProc: function(const S: AnsiString): AnsiString;
    LowerAnsiStringProc: function(const S: AnsiString): AnsiString;
    CompareStrAnsiStringProc: function(const S1, S2: AnsiString): PtrInt;
    CompareTextAnsiStringProc: function(const S1, S2: AnsiString): PtrInt;
    StrCompAnsiStringProc: function(S1, S2: PChar): PtrInt;
    StrICompAnsiStringProc: function(S1, S2: PChar): PtrInt;
    StrLCompAnsiStringProc: function(S1, S2: PChar; MaxLen: PtrUInt): PtrInt;
    StrLICompAnsiStringProc: function(S1, S2: PChar; MaxLen: PtrUInt): PtrInt;
    StrLowerAnsiStringProc: function(Str: PChar): PChar;
    StrUpperAnsiStringProc: function(Str: PChar): PChar;
    ThreadInitProc: procedure;
    ThreadFiniProc: procedure;
    Unicode2AnsiMoveProc: procedure(Source: PUnicodeChar; var Dest: RawByteString; CP: TSystemCodePage; Len: SizeInt);
    Ansi2UnicodeMoveProc: procedure(Source: PChar; CP: TSystemCodePage; var Dest: UnicodeString; Len: SizeInt);
    UpperUnicodeStringProc: function(const S: UnicodeString): UnicodeString;
    LowerUnicodeStringProc: function(const S: UnicodeString): UnicodeString;
    CompareUnicodeStringProc: function(const S1, S2: UnicodeString; Options: TCompareOptions): PtrInt;
    GetStandardCodePageProc: function(const StdCP: TStandardCodePageEnum): TSystemCodePage;
  end;

{ The manager that a program starts with takes every code page for Latin-1. }
procedure DefaultUnicode2AnsiMove(Source: PUnicodeChar; var Dest: RawByteString; CP: TSystemCodePage; Len: SizeInt);
procedure DefaultAnsi2UnicodeMove(Source: PChar; CP: TSystemCodePage; var Dest: UnicodeString; Len: SizeInt);
procedure DefaultAnsi2WideMove(Source: PChar; CP: TSystemCodePage; var Dest: WideString; Len: SizeInt);
function DefaultCharLengthPChar(const Str: PChar): PtrInt; compilerproc;
function DefaultCodePointLength(const Str: PChar; MaxLookAhead: PtrInt): PtrInt; compilerproc;
function DefaultStandardCodePage(const StdCP: TStandardCodePageEnum): TSystemCodePage; compilerproc;
function RefuseLetterCase(const S: UnicodeString): UnicodeString; compilerproc;
function RefuseCollation(const S1, S2: UnicodeString; Options: TCompareOptions): PtrInt; compilerproc;
function RefuseWideLetterCase(const S: WideString): WideString; compilerproc;
function RefuseWideCollation(const S1, S2: WideString; Options: TCompareOptions): PtrInt; compilerproc;

var
  WideStringManager: TUnicodeStringManager = (
    Wide2AnsiMoveProc: @DefaultUnicode2AnsiMove;
    Ansi2WideMoveProc: @DefaultAnsi2WideMove;
    UpperWideStringProc: @RefuseWideLetterCase;
    LowerWideStringProc: @RefuseWideLetterCase;
    CompareWideStringProc: @RefuseWideCollation;
    CharLengthPCharProc: @DefaultCharLengthPChar;
    CodePointLengthProc: @DefaultCodePointLength;
    UpperAnsiStringProc: nil;
    LowerAnsiStringProc: nil;
    CompareStrAnsiStringProc: nil;
    CompareTextAnsiStringProc: nil;
    StrCompAnsiStringProc: nil;
    StrICompAnsiStringProc: nil;
    StrLCompAnsiStringProc: nil;
    StrLICompAnsiStringProc: nil;
    StrLowerAnsiStringProc: nil;
    StrUpperAnsiStringProc: nil;
    ThreadInitProc: nil;
    ThreadFiniProc: nil;
    Unicode2AnsiMoveProc: @DefaultUnicode2AnsiMove;
    Ansi2UnicodeMoveProc: @DefaultAnsi2UnicodeMove;
    UpperUnicodeStringProc: @RefuseLetterCase;
    LowerUnicodeStringProc: @RefuseLetterCase;
    CompareUnicodeStringProc: @RefuseCollation;
    GetStandardCodePageProc: @DefaultStandardCodePage);

procedure GetUnicodeStringManager(var Manager: TUnicodeStringManager);
procedure SetUnicodeStringManager(const New: TUnicodeStringManager);
procedure SetUnicodeStringManager(const New: TUnicodeStringManager; var Old: TUnicodeStringManager);
procedure GetWideStringManager(var Manager: TUnicodeStringManager);
procedure SetWideStringManager(const New: TUnicodeStringManager);
procedure SetWideStringManager(const New: TUnicodeStringManager; var Old: TUnicodeStringManager);

procedure UniqueString(var S: UnicodeString);
function StringCodePage(const S: UnicodeString): TSystemCodePage; overload;
function StringElementSize(const S: UnicodeString): Word; overload;
function StringRefCount(const S: UnicodeString): SizeInt; overload;

function UpCase(C: UnicodeChar): UnicodeChar;
function UpCase(const S: UnicodeString): UnicodeString;
function LowerCase(C: UnicodeChar): UnicodeChar; overload;
function LowerCase(const S: UnicodeString): UnicodeString; overload;

function Pos(C: Char; const S: UnicodeString; Offset: SizeInt = 1): SizeInt;
function Pos(C: UnicodeChar; const S: UnicodeString; Offset: SizeInt = 1): SizeInt;
function Pos(C: UnicodeChar; const S: RawByteString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr, S: UnicodeString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr: ShortString; const S: UnicodeString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr: RawByteString; const S: UnicodeString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr: UnicodeString; const S: RawByteString; Offset: SizeInt = 1): SizeInt;

function WideCharToString(S: PWideChar): UnicodeString;
function WideCharLenToString(S: PWideChar; Len: SizeInt): UnicodeString;
procedure WideCharToStrVar(S: PWideChar; out Dest: UnicodeString);
procedure WideCharToStrVar(S: PWideChar; out Dest: AnsiString);
procedure WideCharLenToStrVar(Src: PWideChar; Len: SizeInt; out Dest: UnicodeString);
procedure WideCharLenToStrVar(Src: PWideChar; Len: SizeInt; out Dest: AnsiString);
function StringToWideChar(const Src: RawByteString; Dest: PWideChar; DestSize: SizeInt): PWideChar;
function UnicodeCharToString(S: PUnicodeChar): UnicodeString;
function UnicodeCharLenToString(S: PUnicodeChar; Len: SizeInt): UnicodeString;
procedure UnicodeCharToStrVar(S: PUnicodeChar; out Dest: AnsiString);
procedure UnicodeCharLenToStrVar(Src: PUnicodeChar; Len: SizeInt; out Dest: UnicodeString);
procedure UnicodeCharLenToStrVar(Src: PUnicodeChar; Len: SizeInt; out Dest: AnsiString);
function StringToUnicodeChar(const Src: RawByteString; Dest: PUnicodeChar; DestSize: SizeInt): PUnicodeChar;

function ToSingleByteFileSystemEncodedFileName(const Name: UnicodeString): RawByteString;
function ToSingleByteFileSystemEncodedFileName(const Name: array of WideChar): RawByteString;
function ToSingleByteFileSystemEncodedFileName(const Name: RawByteString): RawByteString;

{ Each result counts a closing zero. A nil Dest asks for the room that is needed. }
function UnicodeToUtf8(Dest: PChar; Source: PUnicodeChar; MaxBytes: SizeInt): SizeInt;
function UnicodeToUtf8(Dest: PChar; MaxDestBytes: SizeUInt; Source: PUnicodeChar; SourceChars: SizeUInt): SizeUInt;
function Utf8ToUnicode(Dest: PUnicodeChar; Source: PChar; MaxChars: SizeInt): SizeInt;
function Utf8ToUnicode(Dest: PUnicodeChar; MaxDestChars: SizeUInt; Source: PChar; SourceBytes: SizeUInt): SizeUInt;
{ The bytes in the code point at P: zero if it goes on past MaxLookAhead, and
  negated if they are ill-formed. }
function Utf8CodePointLen(P: PAnsiChar; MaxLookAhead: SizeInt; IncludeCombiningDiacriticalMarks: Boolean): SizeInt;
function UTF8Encode(const S: RawByteString): RawByteString;
function UTF8Encode(const S: UnicodeString): RawByteString;
function UTF8Decode(const S: RawByteString): UnicodeString;
function UTF8ToString(const S: RawByteString): UnicodeString;
function UTF8ToString(const S: ShortString): UnicodeString;
function UTF8ToString(const S: PAnsiChar): UnicodeString;
function UTF8ToString(const S: array of AnsiChar): UnicodeString;
function UTF8ToString(const S: array of Byte): UnicodeString;
function AnsiToUtf8(const S: RawByteString): RawByteString;
function Utf8ToAnsi(const S: RawByteString): RawByteString;

{ A UCS4String ends with a zero element, which its length counts. }
function UnicodeStringToUCS4String(const S: UnicodeString): UCS4String;
function UCS4StringToUnicodeString(const S: UCS4String): UnicodeString;
function WideStringToUCS4String(const S: WideString): UCS4String;
function UCS4StringToWideString(const S: UCS4String): WideString;

{$if FPC_FULLVERSION >= 30203}
function StringOfChar(C: UnicodeChar; Count: SizeInt): UnicodeString;
{$endif}

{$if FPC_FULLVERSION >= 30301}
{ Without IgnoreInvalid, ill-formed text is run-time error 231. }
function Utf8ToUnicode(Dest: PUnicodeChar; MaxDestChars: SizeUInt; Source: PChar; SourceBytes: SizeUInt;
  IgnoreInvalid: Boolean): SizeUInt;
function UTF8ToUnicodeString(const S: RawByteString): UnicodeString;
function UTF8ToUnicodeString(const S: ShortString): UnicodeString;
function UTF8ToUnicodeString(const S: PAnsiChar): UnicodeString;

type
  TLocaleNameToCodePageCallBack = procedure(const LocaleName: ShortString; out CodePage: TSystemCodePage;
    aHandled: Boolean);

var
  { It is asked about every name but those of UTF-8 and UTF-7. }
  LocaleNameToCodePageCallBack: TLocaleNameToCodePageCallBack;

function LocaleNameToCodePage(const LocaleName: ShortString; out CodePage: TSystemCodePage): Boolean;
{ The result does not count the closing zero. With no room, it is the length that the text has. }
function UnicodeFromLocaleChars(CodePage, Flags: Cardinal; LocaleStr: PAnsiChar; LocaleStrLen: SizeInt;
  UnicodeStr: PWideChar; UnicodeStrLen: SizeInt): SizeInt; overload;
function UnicodeFromLocaleChars(const LocaleName: AnsiString; Flags: Cardinal; LocaleStr: PAnsiChar;
  LocaleStrLen: SizeInt; UnicodeStr: PWideChar; UnicodeStrLen: SizeInt): SizeInt; overload;
{$endif}
