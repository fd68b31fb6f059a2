{ The resources that the compiler embeds. They lie in one table, sorted by type,
  name and language. A handle is the address of an entry. }

type
  PEmbeddedResource = ^TEmbeddedResource;
  TEmbeddedResource = record
    { Each is a small number or a text in upper case. A nil Kind ends the table. }
    Kind, Name: PChar;
    Language: PtrUInt;
    Content: Pointer;
    Size: PtrUInt;
  end;

var
  FirstEmbeddedResource: TEmbeddedResource; external name 'WAGER_RESOURCES';

{ The text '#12' stands for the number 12. }
function NormalResourceLabel(Given: PChar): PChar;
var
  Number: PtrUInt;
  Digit: PChar;
begin
  Result := Given;
  if Is_IntResource(Given) or (Given^ <> '#') then
    Exit;
  Number := 0;
  Digit := Given + 1;
  while (Digit^ in ['0'..'9']) and (Number <= High(Word)) do
  begin
    Number := Number * 10 + PtrUInt(Ord(Digit^) - Ord('0'));
    Inc(Digit);
  end;
  if (Digit^ = #0) and (Number <= High(Word)) then
    Result := PChar(Number);
end;

function IsResourceLabel(Stored, Given: PChar): Boolean;
begin
  Given := NormalResourceLabel(Given);
  if Is_IntResource(Stored) or Is_IntResource(Given) then
    Exit(Stored = Given);
  while (Stored^ <> #0) and (Stored^ = UpCase(Given^)) do
  begin
    Inc(Stored);
    Inc(Given);
  end;
  Result := Stored^ = Given^;
end;

{ The first entry from Start on with this type and, unless it is nil, this name. }
function NextEmbeddedResource(Start: PEmbeddedResource; Kind, Name: PChar): PEmbeddedResource;
begin
  Result := Start;
  while Result^.Kind <> nil do
  begin
    if IsResourceLabel(Result^.Kind, Kind) and ((Name = nil) or IsResourceLabel(Result^.Name, Name)) then
      Exit;
    Inc(Result);
  end;
  Result := nil;
end;

function EmbeddedInstance: TFPResourceHMODULE;
begin
  Result := 0;
end;

function EnumEmbeddedTypes(Module: TFPResourceHMODULE; Visit: EnumResTypeProc; Context: PtrInt): LongBool;
var
  Entry: PEmbeddedResource;
begin
  Entry := @FirstEmbeddedResource;
  Result := Entry^.Kind <> nil;
  while Entry^.Kind <> nil do
  begin
    if not IsResourceLabel(Entry[1].Kind, Entry^.Kind) and not Visit(Module, Entry^.Kind, Context) then
      Exit;
    Inc(Entry);
  end;
end;

function EnumEmbeddedNames(Module: TFPResourceHMODULE; Kind: PChar; Visit: EnumResNameProc; Context: PtrInt): LongBool;
var
  Entry: PEmbeddedResource;
  LastName: PChar;
begin
  Entry := NextEmbeddedResource(@FirstEmbeddedResource, Kind, nil);
  Result := Entry <> nil;
  LastName := nil;
  while Entry <> nil do
  begin
    if not IsResourceLabel(Entry^.Name, LastName) and not Visit(Module, Kind, Entry^.Name, Context) then
      Exit;
    LastName := Entry^.Name;
    Entry := NextEmbeddedResource(Entry + 1, Kind, nil);
  end;
end;

function EnumEmbeddedLanguages(Module: TFPResourceHMODULE; Kind, Name: PChar; Visit: EnumResLangProc;
  Context: PtrInt): LongBool;
var
  Entry: PEmbeddedResource;
begin
  Entry := NextEmbeddedResource(@FirstEmbeddedResource, Kind, Name);
  Result := Entry <> nil;
  while (Entry <> nil) and Visit(Module, Kind, Name, Entry^.Language, Context) do
    Entry := NextEmbeddedResource(Entry + 1, Kind, Name);
end;

function FindEmbedded(Module: TFPResourceHMODULE; Name, Kind: PChar): TFPResourceHandle;
begin
  Result := 0;
  if Name <> nil then
    Result := TFPResourceHandle(NextEmbeddedResource(@FirstEmbeddedResource, Kind, Name));
end;

{ Prefers the very language, then another dialect of it, and then takes the first. }
function FindEmbeddedInLanguage(Module: TFPResourceHMODULE; Kind, Name: PChar; Language: Word): TFPResourceHandle;
const
  PrimaryLanguage = $3FF;
var
  Entry: PEmbeddedResource;
begin
  Result := FindEmbedded(Module, Name, Kind);
  Entry := PEmbeddedResource(Result);
  while Entry <> nil do
  begin
    if Entry^.Language = Language then
      Exit(TFPResourceHandle(Entry));
    if (Entry^.Language xor Language) and PrimaryLanguage = 0 then
      Result := TFPResourceHandle(Entry);
    Entry := NextEmbeddedResource(Entry + 1, Kind, Name);
  end;
end;

function LoadEmbedded(Module: TFPResourceHMODULE; Handle: TFPResourceHandle): TFPResourceHGLOBAL;
begin
  Result := 0;
  if Handle <> 0 then
    Result := TFPResourceHGLOBAL(PEmbeddedResource(Handle)^.Content);
end;

function SizeOfEmbedded(Module: TFPResourceHMODULE; Handle: TFPResourceHandle): LongWord;
begin
  Result := 0;
  if Handle <> 0 then
    Result := PEmbeddedResource(Handle)^.Size;
end;

function LockEmbedded(Content: TFPResourceHGLOBAL): Pointer;
begin
  Result := Pointer(Content);
end;

function ReleaseEmbedded(Content: TFPResourceHGLOBAL): LongBool;
begin
  Result := Content <> 0;
end;
