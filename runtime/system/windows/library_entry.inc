{ The entry point of a DLL. The loader holds its lock meanwhile, so System loads nothing and waits for no
  thread here. No exception may pass into the loader: each call is a root, with a chain of its own. }

var
  { The units have been finalized, though the module may stay loaded. }
  LibraryHasStopped: Boolean;

threadvar
  { Where Halt leads while the library starts or stops. }
  LibraryExit: pjmp_buf;

{ Returns if the whole process has to end. }
procedure LeaveLibraryEntry;
begin
  LibraryHasStopped := True;
  if LibraryExit <> nil then
    JumpTo(LibraryExit^, 1);
end;

{ The float mode stays with the program that loads the library. }
procedure AttachLibrary(Table: PProgramTable);
begin
  IsLibrary := True;
  ModuleIsLib := True;
  InitLibraryHeap;
  StartWindowsSystem(Table, FrameAddress);
  KeepFloatMode;
  InitializeUnits;
  Table^.Main();
  SysFlushStdIO;
end;

procedure CallHook(Hook: TDLL_Entry_Hook);
begin
  if Assigned(Hook) then
  begin
    MeetThread;
    Hook(DLLParam);
  end;
end;

procedure DetachLibrary;
begin
  LibraryHasStopped := True;
  MeetThread;
  CallHook(Dll_Process_Detach_Hook);
  StopSystem;
end;

procedure ServeLoader(Reason: LongWord; Table: PProgramTable); noinline;
begin
  case Reason of
    DLL_PROCESS_ATTACH:
      AttachLibrary(Table);
    DLL_THREAD_ATTACH:
    begin
      MeetThread;
      CallHook(Dll_Thread_Attach_Hook);
    end;
    DLL_THREAD_DETACH:
    begin
      CallHook(Dll_Thread_Detach_Hook);
      SeeThreadOff;
    end;
    DLL_PROCESS_DETACH:
      DetachLibrary;
  end;
end;

{ As in Free Pascal, loading fails if the library halts with a status other than zero. }
function EnterLibrary(Instance: THandle; Reason: LongWord; Reserved: Pointer; Table: PProgramTable): LongBool; noinline;
var
  Halted: jmp_buf;
  OuterChain: PChainRecord;
  OuterRoot: Pointer;
  OuterExit: pjmp_buf;
begin
  if LibraryHasStopped then
    Exit(True);
  DLLReason := Reason;
  DLLParam := PtrInt(Reserved);
  OuterChain := Chain;
  OuterRoot := RootFrame;
  OuterExit := LibraryExit;
  Chain := nil;
  RootFrame := @Halted;
  if Reason in [DLL_PROCESS_ATTACH, DLL_PROCESS_DETACH] then
    LibraryExit := @Halted;
  if SetJmp(Halted) = 0 then
    ServeLoader(Reason, Table);
  Chain := OuterChain;
  RootFrame := OuterRoot;
  LibraryExit := OuterExit;
  Result := not LibraryHasStopped or (ExitCode = 0);
end;
