{ Turns hardware faults into run-time errors. The handler never returns: it
  raises or halts, so the signal is left unblocked. It runs on a stack of its
  own, to be able to report that the thread's stack has overflowed. }

const
  SIGILL = 4;
  SIGBUS = 7;
  SIGFPE = 8;
  SIGSEGV = 11;
  SA_SIGINFO = 4;
  SA_ONSTACK = $08000000;
  SA_NODEFER = $40000000;
  SS_DISABLE = 2;

  { Destructors and unit finalization may run on this stack. }
  SignalStackSize = 1024 * 1024;
  { How far below the stack pointer a push or a stack probe may reach. }
  StackFaultReach = 64 * 1024;

  { By si_code, from FPE_INTDIV to FPE_FLTSUB. }
  ArithmeticErrors: array[1..8] of Byte = (200, 215, 208, 205, 206, 207, 207, 207);

  { Places in a ucontext_t, counted in words. }
{$if defined(CPUX86_64)}
  ContextFrame = 15;
  ContextStack = 20;
  ContextAddress = 21;
{$elseif defined(CPUI386)}
  ContextFrame = 11;
  ContextStack = 12;
  ContextAddress = 19;
{$elseif defined(CPUAARCH64)}
  ContextFrame = 52;
  ContextStack = 54;
  ContextAddress = 55;
{$elseif defined(CPUARM)}
  ContextFrame = 19;
  ContextStack = 21;
  ContextAddress = 23;
{$endif}

type
  TSignalInfo = record
    Signal: LongInt;
    Error: LongInt;
    Code: LongInt;
    Address: Pointer;
  end;

  TSignalStack = record
    Start: Pointer;
    Flags: LongInt;
    Size: SizeUInt;
  end;

var
  { SysUtils.UnhookSignal puts these back. }
  FormerFpeAction: TSignalAction; public name '_FPC_OLDSIGFPE';
  FormerSegvAction: TSignalAction; public name '_FPC_OLDSIGSEGV';
  FormerBusAction: TSignalAction; public name '_FPC_OLDSIGBUS';
  FormerIllAction: TSignalAction; public name '_FPC_OLDSIGILL';

threadvar
  SignalStack: TSignalStack;

function LibcSigaltstack(var Stack: TSignalStack; Former: Pointer): LongInt; cdecl; external 'c' name 'sigaltstack';

{ A jump into the stack faults there too, but is no overflow. }
function IsStackFault(Address: Pointer; Context: PPointer): Boolean;
begin
  Result := (PtrUInt(Address - Context[ContextStack] + StackFaultReach) < 2 * StackFaultReach)
    and (Address <> Context[ContextAddress]);
end;

function ErrorOfSignal(Signal: LongInt; constref Info: TSignalInfo; Context: PPointer): LongInt;
begin
  Result := 216;
  case Signal of
    SIGFPE:
      if (Info.Code >= Low(ArithmeticErrors)) and (Info.Code <= High(ArithmeticErrors)) then
        Result := ArithmeticErrors[Info.Code]
      else
        Result := 207;
    SIGBUS:
      Result := 214;
    SIGSEGV:
      if IsStackFault(Info.Address, Context) then
        Result := 202;
  end;
end;

procedure HandleSignal(Signal: LongInt; constref Info: TSignalInfo; Context: PPointer); cdecl; [public, alias: '_FPC_DEFAULTSIGHANDLER'];
begin
  { The kernel starts a handler with every float trap masked. }
  InitFloatUnit;
  FailAt(ErrorOfSignal(Signal, Info, Context), Context[ContextAddress], Context[ContextFrame]);
end;

procedure InstallSignalHandler(Signal: LongInt; var Former: TSignalAction); [public, alias: '_FPC_INSTALLDEFAULTSIGHANDLER'];
var
  Action: TSignalAction;
begin
  FillBytes(Action, SizeOf(Action), 0);
  Action.Handler := @HandleSignal;
  Action.Flags := SA_SIGINFO or SA_ONSTACK or SA_NODEFER;
  KernelSigaction(Signal, @Action, @Former);
end;

procedure PlatformCatchFaults;
begin
  InstallSignalHandler(SIGFPE, FormerFpeAction);
  InstallSignalHandler(SIGSEGV, FormerSegvAction);
  InstallSignalHandler(SIGBUS, FormerBusAction);
  InstallSignalHandler(SIGILL, FormerIllAction);
end;

{ In a library, signals and their stacks stay with the host. }
procedure SetUpSignalStack;
begin
  if IsLibrary or (SignalStack.Start <> nil) then
    Exit;
  SignalStack.Start := MapPages(nil, SignalStackSize, PROT_READ_WRITE);
  SignalStack.Flags := 0;
  SignalStack.Size := SignalStackSize;
  if SignalStack.Start <> nil then
    LibcSigaltstack(SignalStack, nil);
end;

procedure TakeDownSignalStack;
begin
  SignalStack.Flags := SS_DISABLE;
  { The kernel refuses while the thread is running on that stack. }
  if (SignalStack.Start <> nil) and (LibcSigaltstack(SignalStack, nil) = 0) then
  begin
    LibcMunmap(SignalStack.Start, SignalStackSize);
    SignalStack.Start := nil;
  end;
end;
