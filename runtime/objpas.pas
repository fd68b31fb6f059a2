{ What the objfpc and delphi modes add to System: a 32-bit Integer, Delphi's names for the
  file routines, and the translation of resource strings. }
unit ObjPas;

{$mode objfpc}
{$H-,I-,Q-,R-}

interface

const
  MaxInt = MaxLongInt;

type
  Integer = LongInt;
  PInteger = ^Integer;
  FixedInt = Int32;
  FixedUInt = UInt32;
  PString = PAnsiString;

  IntegerArray = array[0..$EFFFFFF] of Integer;
  TIntegerArray = IntegerArray;
  PIntegerArray = ^IntegerArray;
  PointerArray = array[0..512 * 1024 * 1024 - 2] of Pointer;
  TPointerArray = PointerArray;
  PPointerArray = ^PointerArray;

{$if FPC_FULLVERSION >= 30203}
  PFixedInt = ^FixedInt;
  PFixedUInt = ^FixedUInt;

  generic IEquatable<T> = interface
    function Equals(Value: T): Boolean;
  end;
{$endif}

{$if FPC_FULLVERSION < 30301}
  generic TArray<T> = array of T;
{$endif}

  generic IEnumerator<T> = interface
    function GetCurrent: T;
    function MoveNext: Boolean;
    procedure Reset;
    property Current: T read GetCurrent;
  end;

  generic IEnumerable<T> = interface
    function GetEnumerator: specialize IEnumerator<T>;
  end;

{$scopedenums on}
  TEndian = (Little, Big);
{$scopedenums off}

  { Returns a translation, or an empty string to keep the present text. }
  TResourceIterator = function(Name, Value: AnsiString; Hash: LongInt; Arg: Pointer): AnsiString;
  PResStringRec = ^AnsiString;
  TResStringRec = AnsiString;

var
  { SysUtils sets this to its Exception. }
  ExceptionClass: TClass;

procedure AssignFile(out F: Text; const Name: PChar);
procedure AssignFile(out F: Text; const Name: PChar; CodePage: TSystemCodePage);
procedure AssignFile(out F: Text; const Name: Char);
procedure AssignFile(out F: Text; const Name: Char; CodePage: TSystemCodePage);
procedure AssignFile(out F: Text; const Name: UnicodeString);
procedure AssignFile(out F: Text; const Name: UnicodeString; CodePage: TSystemCodePage);
procedure AssignFile(out F: Text; const Name: RawByteString);
procedure AssignFile(out F: Text; const Name: RawByteString; CodePage: TSystemCodePage);
procedure AssignFile(out F: file; const Name: PChar);
procedure AssignFile(out F: file; const Name: Char);
procedure AssignFile(out F: file; const Name: UnicodeString);
procedure AssignFile(out F: file; const Name: RawByteString);
procedure AssignFile(out F: TypedFile; const Name: PChar);
procedure AssignFile(out F: TypedFile; const Name: Char);
procedure AssignFile(out F: TypedFile; const Name: UnicodeString);
procedure AssignFile(out F: TypedFile; const Name: RawByteString);
procedure CloseFile(var F: Text); iocheck;
procedure CloseFile(var F: file); iocheck;

function ParamStr(Index: Integer): AnsiString;

function Hash(Source: AnsiString): LongWord;
function LoadResString(Source: PResStringRec): AnsiString;
procedure SetResourceStrings(Translate: TResourceIterator; Arg: Pointer);
procedure SetUnitResourceStrings(const UnitName: ShortString; Translate: TResourceIterator;
  Arg: Pointer);
procedure ResetResourceTables;
procedure FinalizeResourceTables;

implementation

function ProgramTable: PProgramTable; external name 'WAGER_LIST_RESOURCE_STRINGS';

procedure AssignFile(out F: Text; const Name: PChar);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; const Name: PChar; CodePage: TSystemCodePage);
begin
  Assign(F, Name);
  SetTextCodePage(F, CodePage);
end;

procedure AssignFile(out F: Text; const Name: Char);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; const Name: Char; CodePage: TSystemCodePage);
begin
  Assign(F, Name);
  SetTextCodePage(F, CodePage);
end;

procedure AssignFile(out F: Text; const Name: UnicodeString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; const Name: UnicodeString; CodePage: TSystemCodePage);
begin
  Assign(F, Name);
  SetTextCodePage(F, CodePage);
end;

procedure AssignFile(out F: Text; const Name: RawByteString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: Text; const Name: RawByteString; CodePage: TSystemCodePage);
begin
  Assign(F, Name);
  SetTextCodePage(F, CodePage);
end;

procedure AssignFile(out F: file; const Name: PChar);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: file; const Name: Char);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: file; const Name: UnicodeString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: file; const Name: RawByteString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: TypedFile; const Name: PChar);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: TypedFile; const Name: Char);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: TypedFile; const Name: UnicodeString);
begin
  Assign(F, Name);
end;

procedure AssignFile(out F: TypedFile; const Name: RawByteString);
begin
  Assign(F, Name);
end;

procedure CloseFile(var F: Text);
begin
  Close(F);
end;

procedure CloseFile(var F: file);
begin
  Close(F);
end;

function ParamStr(Index: Integer): AnsiString;
const
  { Only on Windows does the list start with the program's whole path. }
  FirstFromList = {$ifdef WINDOWS} 0 {$else} 1 {$endif};
begin
  if (Index >= FirstFromList) and (Index < argc) then
    Result := argv[Index]
  else
    Result := System.ParamStr(Index);
end;

{ The hash of GNU gettext's catalogues, with all ones in place of zero. }
function Hash(Source: AnsiString): LongWord;
var
  Symbol: Char;
  Top: LongWord;
begin
  Result := 0;
  for Symbol in Source do
  begin
    Result := LongWord(Result shl 4 + Ord(Symbol));
    Top := Result and $F0000000;
    Result := Result xor Top xor (Top shr 24);
  end;
  if Result = 0 then
    Result := High(LongWord);
end;

function LoadResString(Source: PResStringRec): AnsiString;
begin
  Result := Source^;
end;

procedure RefreshCopies;
var
  Index: SizeInt;
begin
  for Index := 0 to ProgramTable^.ResourceStringCopyCount - 1 do
    with ProgramTable^.ResourceStringCopies[Index] do
      Target^ := Source^.CurrentValue;
end;

{ Translates the resource strings whose names start with Prefix. }
procedure TranslateEntries(const Prefix: AnsiString; Translate: TResourceIterator; Arg: Pointer);
var
  Index: SizeInt;
  Translation: AnsiString;
begin
  for Index := 0 to ProgramTable^.ResourceStringCount - 1 do
    with ProgramTable^.ResourceStrings[Index]^ do
      if Copy(Name, 1, Length(Prefix)) = Prefix then
      begin
        Translation := Translate(Name, DefaultValue, LongInt(HashValue), Arg);
        if Translation <> '' then
          CurrentValue := Translation;
      end;
  RefreshCopies;
end;

procedure SetResourceStrings(Translate: TResourceIterator; Arg: Pointer);
begin
  TranslateEntries('', Translate, Arg);
end;

procedure SetUnitResourceStrings(const UnitName: ShortString; Translate: TResourceIterator;
  Arg: Pointer);
begin
  TranslateEntries(LowerCase(UnitName) + '.', Translate, Arg);
end;

procedure ResetResourceTables;
var
  Index: SizeInt;
begin
  for Index := 0 to ProgramTable^.ResourceStringCount - 1 do
    with ProgramTable^.ResourceStrings[Index]^ do
      CurrentValue := DefaultValue;
  RefreshCopies;
end;

procedure FinalizeResourceTables;
var
  Index: SizeInt;
begin
  for Index := 0 to ProgramTable^.ResourceStringCount - 1 do
    ProgramTable^.ResourceStrings[Index]^.CurrentValue := '';
end;

end.
