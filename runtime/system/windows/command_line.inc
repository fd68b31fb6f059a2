{ Cutting the command line into argv. Blanks part the arguments, except between double quotes. As in
  fpc, and unlike C, nothing makes a double quote part of an argument. }

procedure SkipBlanks(var Line: PChar);
begin
  while Line^ in [#1..' '] do
    Inc(Line);
end;

{ Copies the argument at Line to Dest with a closing zero, and moves both on. }
procedure CopyArgument(var Line, Dest: PChar);
var
  IsQuoted: Boolean;
begin
  IsQuoted := False;
  while (Line^ > ' ') or IsQuoted and (Line^ <> #0) do
  begin
    if Line^ = '"' then
      IsQuoted := not IsQuoted
    else
    begin
      Dest^ := Line^;
      Inc(Dest);
    end;
    Inc(Line);
  end;
  Dest^ := #0;
  Inc(Dest);
end;

{ The first argument is the program's whole path, whatever it was called by. The list is in no heap
  that the program sees, so that a search for leaks does not find it. }
procedure ReadCommandLine;
const
  LongestPath = 32 * 1024;
var
  Path: array[0..LongestPath] of Char;
  Line, Dest: PChar;
  PathSize, LineSize, Places: SizeInt;
begin
  CmdLine := WinGetCommandLineA;
  PathSize := WinGetModuleFileNameA(0, @Path[0], Length(Path)) + 1;
  LineSize := PCharLength(CmdLine) + 1;
  Places := LineSize div 2 + 2;
  argv := PlatformAllocate(Places * SizeOf(PChar) + PathSize + LineSize, True);
  if argv = nil then
    PlatformExit(RuntimeErrorExitCodes[reOutOfMemory]);
  Dest := PChar(argv + Places);
  Line := CmdLine;
  SkipBlanks(Line);
  repeat
    argv[argc] := Dest;
    Inc(argc);
    CopyArgument(Line, Dest);
    SkipBlanks(Line);
  until Line^ = #0;
  Move(Path, Dest^, PathSize - 1);
  argv[0] := Dest;
end;
