{ Starting a program or library that is given C's arguments, as all are but those for Windows. }

var
  CommandLine: AnsiString;

function QuotedArgument(const Argument: AnsiString): AnsiString;
begin
  if (Argument = '') or (Pos(' ', Argument) > 0) then
    Result := '"' + Argument + '"'
  else
    Result := Argument;
end;

function Get_CmdLine: PChar;
var
  I: LongInt;
begin
  if CommandLine = '' then
    for I := 0 to argc - 1 do
    begin
      if I > 0 then
        CommandLine := CommandLine + ' ';
      CommandLine := CommandLine + QuotedArgument(argv[I]);
    end;
  Result := PChar(CommandLine);
end;

function SysSetCtrlBreakHandler(Handler: TCtrlBreakHandler): TCtrlBreakHandler;
begin
  Result := TCtrlBreakHandler(Pointer(-1));
end;

procedure StartSystem(ArgumentCount: LongInt; Arguments, Environment: PPChar; Table: PProgramTable; Frame: Pointer);
begin
  argc := ArgumentCount;
  argv := Arguments;
  envp := Environment;
  ProgramTable := Table;
  OpenEnrolment;
{$ifdef EMBEDDED}
  SysInitStdIO;
{$else}
  PrepareThread(Frame, PlatformMainStackSize);
{$endif}
  ThreadID := OnlyThreadID;
end;

procedure RunProgram(ArgumentCount: LongInt; Arguments, Environment: PPChar; Table: PProgramTable); noinline;
begin
  InitHeap;
  StartSystem(ArgumentCount, Arguments, Environment, Table, FrameAddress);
  RunMainProgram;
end;

{ Signals and the float mode stay with the program that loads the library. }
procedure StartLibrary(ArgumentCount: LongInt; Arguments, Environment: PPChar; Table: PProgramTable); noinline;
begin
  IsLibrary := True;
  ModuleIsLib := True;
  InitLibraryHeap;
  StartSystem(ArgumentCount, Arguments, Environment, Table, FrameAddress);
  KeepFloatMode;
  InitializeUnits;
  Table^.Main();
  SysFlushStdIO;
end;

procedure StopLibrary;
begin
  MeetThread;
  StopSystem;
  CloseEnrolment;
end;
