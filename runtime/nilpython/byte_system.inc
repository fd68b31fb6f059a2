{ Arguments, names and text on the systems that take them all as bytes. }

function CountArguments: Int64;
begin
  Result := argc;
end;

function Argument(Index: Int64): string;
begin
  Result := TextOf(argv[Index], Length(argv[Index]));
end;

{ A file that cannot be read counts as missing. }
function Exists(const Path: string): Boolean;
var
  Probe: Text;
begin
  Assign(Probe, PChar(Path));
  Reset(Probe);
  Result := IOResult = 0;
  if Result then
    Close(Probe);
end;

function EraseFile(const Path: string): Int64;
var
  Doomed: Text;
begin
  Assign(Doomed, PChar(Path));
  Erase(Doomed);
  Result := IOResult;
end;

function IsFolder(const Path: string): Boolean;
begin
  Result := Exists(JoinTwo(Path, '/.'));
end;

function OpenByPath(var Content: Text; const Path: string; Action: Char): Word;
begin
  if IsFolder(Path) then
    Exit(IsDirectory);
  if (Action = 'x') and Exists(Path) then
    Exit(AlreadyExists);
  Assign(Content, PChar(Path));
  if Action = 'r' then
    Reset(Content)
  else if (Action = 'a') and Exists(Path) then
    Append(Content)
  else
    Rewrite(Content);
  Result := IOResult;
end;

procedure PutText(var State: TextRec; const Content: string); inline;
begin
  PutBytes(State, Bytes(Content), Length(Content));
end;

{ A terminal tells the end of its input by itself. }
function IsTypedEnd(var State: TextRec): Boolean; inline;
begin
  Result := False;
end;

procedure AdaptSystem; inline;
begin
end;
