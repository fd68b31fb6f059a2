{ Starting a program, or System in a library, on Windows. }

{ From the header of the program's file. }
function IsConsoleProgram(Module: PByte): Boolean;
const
  HeaderPlace = $3C;
  SubsystemPlace = $5C;
  IMAGE_SUBSYSTEM_WINDOWS_GUI = 2;
begin
  Result := PWord(Module + PLongInt(Module + HeaderPlace)^ + SubsystemPlace)^ <> IMAGE_SUBSYSTEM_WINDOWS_GUI;
end;

procedure ReadStartupInfo;
const
  STD_INPUT_HANDLE = -10;
  STD_OUTPUT_HANDLE = -11;
  STD_ERROR_HANDLE = -12;
begin
  StdInputHandle := WinGetStdHandle(STD_INPUT_HANDLE);
  StdOutputHandle := WinGetStdHandle(STD_OUTPUT_HANDLE);
  StdErrorHandle := WinGetStdHandle(STD_ERROR_HANDLE);
  WinGetConsoleMode(StdInputHandle, StartupConsoleMode);
  WinGetStartupInfoA(StartupInfo);
  CmdShow := StartupInfo.wShowWindow;
end;

procedure StartWindowsSystem(Table: PProgramTable; Frame: Pointer);
begin
  ProgramTable := Table;
  MainInstance := PtrUInt(@ImageBase);
  IsConsole := IsLibrary or IsConsoleProgram(@ImageBase);
  StartTextServices;
  ReadStartupInfo;
  ReadCommandLine;
  OpenEnrolment;
  PrepareThread(Frame, PlatformMainStackSize);
  ThreadID := WinGetCurrentThreadId;
  WinSetLastError(0);
end;

procedure RunWindowsProgram(Table: PProgramTable); noinline;
begin
  InitHeap;
  StartWindowsSystem(Table, FrameAddress);
  RunMainProgram;
end;
