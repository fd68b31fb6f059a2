{ The command line, and argument lists for other programs. }

function ParamCount: LongInt;
begin
  { On bare metal there is not even the program's name. }
  Result := argc - Ord(argc > 0);
end;

function ParamStr(L: LongInt): ShortString;
begin
  if L = 0 then
    Result := PlatformProgramPath
  else if (L > 0) and (L < argc) then
    Result := StrPas(argv[L])
  else
    Result := '';
end;

function ArrayStringToPPChar(const S: array of AnsiString; ReserveEntries: LongInt): PPChar;
var
  I: SizeInt;
begin
  Result := HeapAllocateZeroed((ReserveEntries + Length(S) + 1) * SizeOf(PChar));
  for I := 0 to High(S) do
    Result[ReserveEntries + I] := PChar(S[I]);
end;

{ Ends the next word of Line with a zero, moves Line past it, and returns it.
  A word in double quotes may hold blanks. }
function CutWord(var Line: PChar): PChar;
var
  Enders: set of Char;
begin
  while Line^ in [' ', #9, #10] do
    Inc(Line);
  if Line^ = #0 then
    Exit(nil);
  Enders := [#0, ' ', #9, #10];
  if Line^ = '"' then
  begin
    Enders := [#0, '"'];
    Inc(Line);
  end;
  Result := Line;
  while not (Line^ in Enders) do
    Inc(Line);
  if Line^ <> #0 then
  begin
    Line^ := #0;
    Inc(Line);
  end;
end;

function StringToPPChar(S: PChar; ReserveEntries: Integer): PPChar;
var
  Next: PPChar;
begin
  { Every word but the last takes two characters or more. }
  Result := HeapAllocateZeroed((ReserveEntries + PCharLength(S) div 2 + 2) * SizeOf(PChar));
  Next := Result + ReserveEntries;
  repeat
    Next^ := CutWord(S);
    Inc(Next);
  until Next[-1] = nil;
end;

function StringToPPChar(var S: AnsiString; ReserveEntries: Integer): PPChar;
begin
  UniqueString(S);
  Result := StringToPPChar(PChar(S), ReserveEntries);
end;
