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
  ProgramTable: PProgramTable;
  { The units that are initialized and not yet finalized. }
  LiveUnitCount: SizeInt;
  AddedExitProcs: PAddedExitProc;
  { A Halt during finalization, or in a library, stops System a second time. }
  ReportedAddr: CodePointer;

{ For ObjPas. If this is reached, the compiler puts every resource string in the table. }
function ListResourceStrings: PProgramTable; compilerproc; [public, alias: 'WAGER_LIST_RESOURCE_STRINGS'];
begin
  Result := ProgramTable;
end;

{ For Reflection: the count, with the list after it. If this is reached, the compiler describes types. }
function ListDescriptions: Pointer; compilerproc; [public, alias: 'WAGER_LIST_DESCRIPTIONS'];
begin
  Result := @ProgramTable^.DescriptionCount;
end;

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

{ What has been written so far is safe from a finalization that hangs or crashes. }
procedure StopSystem;
begin
  RunExitProcs;
  SysFlushStdIO;
  if (ErrorAddr <> nil) and (ErrorAddr <> ReportedAddr) then
  begin
    ReportedAddr := ErrorAddr;
    ReportError;
    SysFlushStdIO;
  end;
  FinalizeUnits;
  SysFlushStdIO;
  PlatformShowReport;
end;

procedure EndProgram; noreturn; noinline;
begin
  { The code that called Halt is never returned to, not even by an exception. }
  Chain := nil;
  StopSystem;
  PlatformExit(ExitCode);
end;

procedure Halt(ErrNum: LongInt); noinline;
begin
  ExitCode := Smaller(ErrNum, LargestExitStatus);
  EndProgram;
end;

procedure Halt;
begin
  Halt(0);
end;

{ System has started. }
procedure RunMainProgram; noreturn; inline;
begin
  EnlargeInputBuffer;
  InitFloatUnit;
  PlatformCatchFaults;
  InitializeUnits;
  ProgramTable^.Main();
  EndProgram;
end;
