{ The list of raised exceptions, back traces, and SetJmp. }

type
  TExceptProc = procedure(Obj: TObject; Addr: CodePointer; FrameCount: LongInt; Frame: PCodePointer);

  PExceptObject = ^TExceptObject;
  TExceptObject = record
    FObject: TObject;
    Addr: CodePointer;
    Next: PExceptObject;
    RefCount: LongInt;
    FrameCount: LongInt;
    Frames: PCodePointer;
  end;

  { What the setjmp and longjmp instructions save and load. }
  {$push}{$macro on}
  TJumpRegisters = array[1..WAGER_JUMP_BUFFER_POINTERS] of Pointer;
  {$pop}

  pjmp_buf = ^jmp_buf;
  jmp_buf = record
    Registers: TJumpRegisters;
    Chain: Pointer;
    Raised: PExceptObject;
    Value: LongInt;
  end;

  PExceptAddr = ^TExceptAddr;
  TExceptAddr = record
    Buf: pjmp_buf;
    Next: PExceptAddr;
    FrameType: LongInt;
  end;

  TBacktraceStrFunc = function(Addr: CodePointer): ShortString;

const
  FPC_EXCEPTION = 1;
  cExceptionFrame = 1;
  cFinalizeFrame = 2;
  CatchAllExceptions = PtrInt(-1);

  ExceptProc: TExceptProc = nil;
  RaiseProc: TExceptProc = nil;
  RaiseMaxFrameCount: LongInt = 16;
  ExceptObjProc: Pointer = nil;
  ExceptClsProc: Pointer = nil;

function RaiseList: PExceptObject;
function AcquireExceptionObject: Pointer;
procedure ReleaseExceptionObject;
procedure SysInitExceptions;

function SetJmp(var S: jmp_buf): LongInt; intrinsic 'setjmp';
procedure LongJmp(var S: jmp_buf; Value: LongInt); noreturn;

function Get_Frame: Pointer; intrinsic 'frame_address';
function SPtr: Pointer; intrinsic 'stack_pointer';
function Get_PC_Addr: CodePointer;
function Get_Caller_Addr(FrameBP: Pointer; Addr: CodePointer = nil): CodePointer;
function Get_Caller_Frame(FrameBP: Pointer; Addr: CodePointer = nil): Pointer;
procedure Get_Caller_StackInfo(var FrameBP: Pointer; var Addr: CodePointer);
function CaptureBacktrace(SkipFrames, Count: SizeInt; Frames: PCodePointer): SizeInt;
function SysBacktraceStr(Addr: CodePointer): ShortString;
procedure Dump_Stack(var F: Text; FP: Pointer; Addr: CodePointer = nil);
procedure Dump_Stack(var F: Text; SkipFrames: LongInt);
procedure DumpExceptionBacktrace(var F: Text);

const
  BacktraceStrFunc: TBacktraceStrFunc = @SysBacktraceStr;
  Max_Frame_Dump: Word = 8;
