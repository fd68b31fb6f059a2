{ The part of System's interface that describes Windows. }

type
  THandle = QWord;
  ULONG_PTR = QWord;
  SIZE_T = ULONG_PTR;
  TThreadID = {$if FPC_FULLVERSION >= 30203} THandle {$else} DWord {$endif};
  TLibHandle = THandle;
  TOrdinalEntry = Word;
{$if FPC_FULLVERSION >= 30203}
  TOSTimestamp = Int64;
{$endif}

  PRTLCriticalSection = ^TRTLCriticalSection;
  TRTLCriticalSection = packed record
    DebugInfo: Pointer;
    LockCount: LongInt;
    RecursionCount: LongInt;
    OwningThread: THandle;
    LockSemaphore: THandle;
    SpinCount: ULONG_PTR;
  end;

  TStartupInfo = record
    cb: DWord;
    lpReserved, lpDesktop, lpTitle: Pointer;
    dwX, dwY, dwXSize, dwYSize, dwXCountChars, dwYCountChars: DWord;
    dwFillAttribute, dwFlags: DWord;
    wShowWindow, cbReserved2: Word;
    lpReserved2: Pointer;
    hStdInput, hStdOutput, hStdError: THandle;
  end;

  { Delphi's list of packages. There are none, so it stays empty. }
  PLibModule = ^TLibModule;
  TLibModule = record
    Next: PLibModule;
    Instance, CodeInstance, DataInstance, ResInstance: THandle;
    Reserved: PtrInt;
  end;

const
  LineEnding = #13#10;
  sLineBreak = LineEnding;
  DefaultTextLineBreakStyle: TTextLineBreakStyle = tlbsCRLF;
  CtrlZMarksEOF: Boolean = True;

  LFNSupport = True;
  DirectorySeparator = '\';
  DriveSeparator = ':';
  ExtensionSeparator = '.';
  PathSeparator = ';';
  AllFilesMask = '*';
  AllowDirectorySeparators: set of Char = ['\', '/'];
  AllowDriveSeparators: set of Char = [':'];
  FileNameCaseSensitive: Boolean = False;
  FileNameCasePreserving: Boolean = True;
  MaxPathLen = 260;
  MaxExitCode = 65535;
  { What others may do to a file that is opened with fmShareDenyNone: read and write. }
  fmShareDenyNoneFlags: DWord = 3;

  UnusedHandle: THandle = High(THandle);
  StdInputHandle: THandle = 0;
  StdOutputHandle: THandle = 0;
  StdErrorHandle: THandle = 0;

  NilHandle = 0;
  SharedSuffix = 'dll';
  KernelDLL = 'kernel32';
  ApiSuffix = 'A';

  HPrevInst: QWord = 0;

{$if FPC_FULLVERSION >= 30203}
type
  PWOHandleArray = ^TWOHandleArray;
  TWOHandleArray = array[0..63] of THandle;

{ That of ole32, which is loaded when this is first called. }
function CoWaitForMultipleHandles(Flags, Timeout: DWord; Count: UInt32; Handles: PWOHandleArray;
  out Index: DWord): HResult;
{$endif}

var
  FirstDotAtFileNameStartIsExtension: Boolean = False;
  CmdLine: PChar = nil;
  { The program's module, in a library too. }
  MainInstance: QWord;
  StartupInfo: TStartupInfo deprecated;
  StartupConsoleMode: DWord;
  { How the first window is to be shown. }
  CmdShow: LongInt;
  LibModuleList: PLibModule = nil;
