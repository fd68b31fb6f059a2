{ Fibers. What System knows of a thread's stack is in threadvars, which Windows does not switch. So a fiber
  keeps that on its own stack while it waits, and leaves the threadvars as a new fiber needs them. }

procedure WinSwitchToFiber(Fiber: Pointer); stdcall; external KernelDLL name 'SwitchToFiber';

type
  TStackFacts = record
    Chain: PChainRecord;
    Raised: PExceptObject;
    Root, Bottom: Pointer;
    Size: SizeUInt;
    GuardIsSpent: Boolean;
  end;

{ A new fiber is enrolled as it enters its routine, and so learns its stack. }
procedure SuspendFiber(out Facts: TStackFacts); noinline;
begin
  MeetThread;
  Facts.Chain := Chain;
  Facts.Raised := NewestRaised;
  Facts.Root := RootFrame;
  Facts.Bottom := StackBottom;
  Facts.Size := StackLength;
  Facts.GuardIsSpent := StackGuardIsSpent;
  Inc(HandlingFibers, Ord(NewestRaised <> nil));
  SysInitExceptions;
  RootFrame := nil;
  StackLength := 0;
  StackGuardIsSpent := False;
  IsEnrolled := False;
end;

{ It may be in another thread now, so this must find the threadvars anew. }
procedure ResumeFiber(constref Facts: TStackFacts); noinline;
begin
  Chain := Facts.Chain;
  NewestRaised := Facts.Raised;
  RootFrame := Facts.Root;
  StackBottom := Facts.Bottom;
  StackLength := Facts.Size;
  StackGuardIsSpent := Facts.GuardIsSpent;
  Dec(HandlingFibers, Ord(NewestRaised <> nil));
  IsEnrolled := True;
end;

procedure SwitchFiber(Fiber: Pointer);
var
  Facts: TStackFacts;
begin
  SuspendFiber(Facts);
  WinSwitchToFiber(Fiber);
  ResumeFiber(Facts);
end;
