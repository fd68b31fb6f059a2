{ Starting and ending the program. }

type
  { What AddExitProc has put in front of an older ExitProc. }
  PAddedExitProc = ^TAddedExitProc;
  TAddedExitProc = record
    Run: TProcedure;
    FormerExitProc: CodePointer;
    Older: PAddedExitProc;
  end;

var
  ProgramTable: PProgramTable; public name 'WAGER_PROGRAM_TABLE';
  { The units that are initialized and not yet finalized. }
  LiveUnitCount: SizeInt;
  AddedExitProcs: PAddedExitProc;

procedure RunAddedExitProc;
var
  Added: TAddedExitProc;
begin
  Added := AddedExitProcs^;
  Dispose(AddedExitProcs);
  AddedExitProcs := Added.Older;
  ExitProc := Added.FormerExitProc;
  Added.Run();
end;

procedure AddExitProc(Proc: TProcedure);
var
  Added: PAddedExitProc;
begin
  New(Added);
  Added^.Run := Proc;
  Added^.FormerExitProc := ExitProc;
  Added^.Older := AddedExitProcs;
  AddedExitProcs := Added;
  ExitProc := @RunAddedExitProc;
end;

procedure RunIfSet(Routine: TProcedure);
begin
  if Assigned(Routine) then
    Routine();
end;

procedure InitializeUnits;
begin
  while LiveUnitCount < ProgramTable^.UnitCount do
  begin
    RunIfSet(ProgramTable^.Units[LiveUnitCount].Initializer);
    Inc(LiveUnitCount);
  end;
  RunIfSet(TProcedure(InitProc));
end;

{ Each step is struck off before it runs, so that one that halts is not run again. }
procedure RunExitProcs;
var
  Routine: TProcedure;
begin
  while ExitProc <> nil do
  begin
    Routine := TProcedure(ExitProc);
    ExitProc := nil;
    InOutRes := 0;
    Routine();
  end;
end;

procedure FinalizeUnits;
begin
  while LiveUnitCount > 0 do
  begin
    Dec(LiveUnitCount);
    RunIfSet(ProgramTable^.Units[LiveUnitCount].Finalizer);
  end;
end;

procedure Halt(ErrNum: LongInt); noinline;
begin
  ExitCode := ErrNum;
  { The code that called Halt is never returned to, not even by an exception. }
  Chain := nil;
  RunExitProcs;
  FinalizeUnits;
  FlushStandardFiles;
  if ErrorAddr <> nil then
  begin
    ReportError;
    FlushStandardFiles;
  end;
  PlatformExit(ExitCode);
end;

procedure Halt;
begin
  Halt(0);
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
  InitHeap;
  PrepareThread(Frame, PlatformMainStackSize);
  ThreadID := OnlyThreadID;
end;

procedure RunProgram(ArgumentCount: LongInt; Arguments, Environment: PPChar; Table: PProgramTable); noinline;
begin
  StartSystem(ArgumentCount, Arguments, Environment, Table, FrameAddress);
  PlatformCatchFaults;
  InitializeUnits;
  Table^.Main();
  Halt(ExitCode);
end;

{ Signals stay with the program that loads the library. }
procedure StartLibrary(ArgumentCount: LongInt; Arguments, Environment: PPChar; Table: PProgramTable); noinline;
begin
  IsLibrary := True;
  ModuleIsLib := True;
  StartSystem(ArgumentCount, Arguments, Environment, Table, FrameAddress);
  InitializeUnits;
  Table^.Main();
  FlushStandardFiles;
end;

procedure StopLibrary;
begin
  RunExitProcs;
  FinalizeUnits;
  FlushStandardFiles;
end;
