{ The name that a file variable holds, and what is done to a closed file by name. }

procedure StoreName(var Stored: array of TFileTextRecChar; const Name: UnicodeString);
var
  Count, Index: SizeInt;
begin
  Count := Length(Name);
  if Count > High(Stored) then
    Count := High(Stored);
  for Index := 0 to Count - 1 do
    Stored[Index] := Name[Index + 1];
  Stored[Count] := #0;
end;

function StoredPath(const Stored: array of TFileTextRecChar): RawByteString;
begin
  Result := ToSingleByteFileSystemEncodedFileName(UnicodeString(PWideChar(@Stored[0])));
end;

{ An empty name stands for standard input or output. }
function OpenByName(const Stored: array of TFileTextRecChar; Action: TOpenAction;
  out Handle: THandle): Boolean;
const
  StandardHandles: array[TOpenAction] of THandle = (StdInputHandle, StdOutputHandle,
    StdInputHandle, StdOutputHandle, StdOutputHandle, StdOutputHandle);
begin
  Handle := StandardHandles[Action];
{$ifdef EMBEDDED}
  { No name is found, and converting one would bring in the heap. }
  Result := (Stored[0] = #0) or PlatformOpen(nil, Action, Handle);
{$else}
  Result := (Stored[0] = #0) or PlatformOpen(PChar(StoredPath(Stored)), Action, Handle);
{$endif}
end;

function IsClosed(Mode: LongInt): Boolean;
begin
  Result := (InOutRes = 0) and (Mode = fmClosed);
  if (InOutRes = 0) and not Result then
    InOutRes := NotAssignedError;
end;

procedure EraseFile(Mode: LongInt; const Stored: array of TFileTextRecChar);
begin
  if IsClosed(Mode) then
    PlatformErase(PChar(StoredPath(Stored)));
end;

procedure RenameFile(Mode: LongInt; var Stored: array of TFileTextRecChar; const Name: UnicodeString);
begin
  if IsClosed(Mode) and
    PlatformRename(PChar(StoredPath(Stored)), PChar(ToSingleByteFileSystemEncodedFileName(Name))) then
    StoreName(Stored, Name);
end;
