{ The name that a file variable holds, and what is done to a closed file by name. }

{$if (FPC_FULLVERSION >= 30301) and not defined(EMBEDDED)}
  {$define KEEPS_LONG_NAMES}
{$endif}

type
  { Where a file variable of either kind has its name. }
  TNamePlace = record
    Characters: PWideChar;
{$ifdef KEEPS_LONG_NAMES}
    Whole: PPointer;
{$endif}
  end;

function NamePlace(var F: TextRec): TNamePlace; inline;
begin
  Result.Characters := @F.Name[0];
{$ifdef KEEPS_LONG_NAMES}
  Result.Whole := @F.FullName;
{$endif}
end;

function NamePlace(var F: FileRec): TNamePlace; inline;
begin
  Result.Characters := @F.Name[0];
{$ifdef KEEPS_LONG_NAMES}
  Result.Whole := @F.FullName;
{$endif}
end;

procedure ForgetLongName(const Stored: TNamePlace); inline;
begin
{$ifdef KEEPS_LONG_NAMES}
  StringClear(Stored.Whole^);
{$endif}
end;

procedure StoreName(const Stored: TNamePlace; const Name: UnicodeString);
var
  Count, Index: SizeInt;
begin
  Count := Smaller(Length(Name), FileRecNameLength);
  for Index := 0 to Count - 1 do
    Stored.Characters[Index] := Name[Index + 1];
  Stored.Characters[Count] := #0;
{$ifdef KEEPS_LONG_NAMES}
  if Count < Length(Name) then
    StringAssign(Stored.Whole^, Pointer(Name))
  else
    ForgetLongName(Stored);
{$endif}
end;

function StoredName(const Stored: TNamePlace): UnicodeString;
begin
{$ifdef KEEPS_LONG_NAMES}
  if Stored.Whole^ <> nil then
    Exit(UnicodeString(Stored.Whole^));
{$endif}
  Result := UnicodeString(Stored.Characters);
end;

function StoredPath(const Stored: TNamePlace): TPlatformPath;
begin
  Result := PlatformPath(StoredName(Stored));
end;

{ An empty name stands for standard input or output. }
function OpenByName(const Stored: TNamePlace; Action: TOpenAction;
  out Handle: THandle): Boolean;
begin
  if Action in [oaRead, oaUpdate] then
    Handle := StdInputHandle
  else
    Handle := StdOutputHandle;
{$ifdef EMBEDDED}
  { No name is found, and converting one would bring in the heap. }
  Result := (Stored.Characters^ = #0) or PlatformOpen(nil, Action, Handle);
{$else}
  Result := (Stored.Characters^ = #0) or PlatformOpen(PPathChar(StoredPath(Stored)), Action, Handle);
{$endif}
end;

function IsClosed(Mode: LongInt): Boolean;
begin
  Result := (InOutRes = 0) and (Mode = fmClosed);
  if (InOutRes = 0) and not Result then
    InOutRes := NotAssignedError;
end;

procedure EraseFile(Mode: LongInt; const Stored: TNamePlace);
begin
  if IsClosed(Mode) then
    PlatformErase(PPathChar(StoredPath(Stored)));
end;

procedure RenameFile(Mode: LongInt; const Stored: TNamePlace; const Name: UnicodeString);
begin
  if IsClosed(Mode) and
    PlatformRename(PPathChar(StoredPath(Stored)), PPathChar(PlatformPath(Name))) then
    StoreName(Stored, Name);
end;
