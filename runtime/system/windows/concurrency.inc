{ Whether anything runs beside the calling thread, and what Windows knows of that thread's stack. }

{$asmmode intel}

type
  { NT_TIB, the start of a thread's environment block. }
  PThreadBlock = ^TThreadBlock;
  TThreadBlock = record
    { Nil on Windows. Wine keeps the handlers of its own code here. }
    Handlers: PEXCEPTION_FRAME;
    StackBase: PByte;
    { The lowest address that needs no probe. }
    StackLimit: PByte;
  end;

function WinSwitchToThread: LongBool; stdcall; external KernelDLL name 'SwitchToThread';
procedure WinGetCurrentThreadStackLimits(out Lowest, Highest: PByte); stdcall;
  external KernelDLL name 'GetCurrentThreadStackLimits';

var
  { The optimiser sets this in a program that nothing can run beside. }
  RunsAlone: Boolean = False;
  { Set before a second thread runs any of the module's code, whoever started it. }
  HasOtherThreads: Boolean = False;

function PlatformHasOtherThreads: Boolean; inline;
begin
  Result := not RunsAlone and HasOtherThreads;
end;

procedure PlatformYield;
begin
  WinSwitchToThread;
end;

function ThreadBlock: PThreadBlock; assembler; nostackframe;
asm
  mov rax, gs:[$30]
end;

function PlatformMainStackSize: SizeUInt;
var
  Lowest, Highest: PByte;
begin
  WinGetCurrentThreadStackLimits(Lowest, Highest);
  Result := Highest - Lowest;
end;
