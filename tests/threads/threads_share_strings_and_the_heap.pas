{ %SKIPTARGET=win64 }
{ %CPU=x86_64,i386,aarch64,arm }
program ThreadsShareStringsAndTheHeap;
{$mode objfpc}{$H+}

{$ifdef unix}
uses
  CThreads;
{$endif}

const
  Turns = 20000;

var
  Shared: string;
  Lock: TRTLCriticalSection;
  Guarded, Atomic: LongInt;
  HandedOver: Pointer;

threadvar
  Own: PtrInt;

function Work(Number: Pointer): PtrInt;
var
  Turn: Integer;
  Copied: string;
begin
  for Turn := 1 to Turns do
  begin
    Copied := Shared;
    Inc(Own, PtrInt(Number));
    FreeMem(InterlockedExchange(HandedOver, GetMem(Turn mod 200 + 1)));
    InterlockedIncrement(Atomic);
    EnterCriticalSection(Lock);
    EnterCriticalSection(Lock);
    Inc(Guarded);
    LeaveCriticalSection(Lock);
    LeaveCriticalSection(Lock);
  end;
  try
    raise TObject.Create;
  except
    Result := Own div Turns;
  end;
end;

var
  Threads: array[1..4] of TThreadID;
  I: PtrInt;

begin
  SetLength(Shared, 10);
  InitCriticalSection(Lock);
  for I := 1 to 4 do
    Threads[I] := BeginThread(@Work, Pointer(I));
  for I := 1 to 4 do
    WriteLn(WaitForThreadTerminate(Threads[I], 0));
  DoneCriticalSection(Lock);
  WriteLn(Guarded, ' ', Atomic, ' ', Own, ' ', StringRefCount(Shared), ' ', IsMultiThread);
end.
