{ Characters, ShortString, AnsiString and their code pages. }

var
  { What CP_ACP stands for. All are zero until a unit such as cwstring sets them. }
  DefaultSystemCodePage: TSystemCodePage;
  DefaultUnicodeCodePage: TSystemCodePage;
  DefaultFileSystemCodePage: TSystemCodePage;
  DefaultRTLFileSystemCodePage: TSystemCodePage;
  UTF8CompareLocale: TSystemCodePage;

function StrPas(P: PChar): ShortString;
function StrLen(P: PChar): SizeInt;
function Space(Count: Byte): ShortString;
function StringOfChar(C: AnsiChar; Count: SizeInt): AnsiString;
procedure UniqueString(var S: RawByteString); rtlproc;

{ These know only the letters of ASCII. }
function UpCase(C: Char): Char; inline;
function UpCase(const S: ShortString): ShortString;
function UpCase(const S: AnsiString): AnsiString;
function LowerCase(C: Char): Char; overload; inline;
function LowerCase(const S: ShortString): ShortString; overload;
function LowerCase(const S: AnsiString): AnsiString; overload;
function ShortCompareText(const S1, S2: ShortString): SizeInt;

function Pos(C: Char; const S: ShortString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr: ShortString; C: Char; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr, S: ShortString; Offset: SizeInt = 1): SizeInt;
function Pos(C: AnsiChar; const S: RawByteString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr: ShortString; const S: RawByteString; Offset: SizeInt = 1): SizeInt;
function Pos(const Substr, S: RawByteString; Offset: SizeInt = 1): SizeInt;

function StringCodePage(const S: RawByteString): TSystemCodePage; overload;
function StringElementSize(const S: RawByteString): Word; overload;
function StringRefCount(const S: RawByteString): SizeInt; overload;
procedure SetCodePage(var S: RawByteString; CodePage: TSystemCodePage; Convert: Boolean = True);
procedure SetMultiByteConversionCodePage(CodePage: TSystemCodePage);
procedure SetMultiByteFileSystemCodePage(CodePage: TSystemCodePage);
procedure SetMultiByteRTLFileSystemCodePage(CodePage: TSystemCodePage);
