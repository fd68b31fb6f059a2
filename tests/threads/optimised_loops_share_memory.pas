{ %TARGET=linux }
{ Whatever a loop waits on, it sees another thread's store, and its own stores are seen. }
{$mode objfpc}{$H+}
uses {$ifdef unix}CThreads,{$endif} SysUtils;

type
  TWorker = class
    Progress: Int64;
    function IsCancelled: Boolean;
  end;

var
  Stage, Head, Tail, Value: LongInt;
  Level: Double;
  Slots: array of Pointer;
  Name: string;
  Ready, Cancelled: Boolean;
  Worker: TWorker;
  Rounds: Int64;

function TWorker.IsCancelled: Boolean;
begin
  Result := Cancelled;
end;

procedure WaitUntilReady;
begin
  while not Ready do
    Inc(Rounds);
end;

function Wait(Unused: Pointer): PtrInt;
var
  Index, Before: LongInt;
  Count: Int64;
  Found: Boolean;
begin
  Stage := 1;
  while Head = Tail do
    Inc(Rounds);
  Stage := 2;
  repeat
    Inc(Rounds);
  until Level > 0.5;
  Stage := 3;
  Found := False;
  repeat
    for Index := 0 to 3 do
      if Slots[Index] <> nil then
        Found := True;
  until Found;
  Stage := 4;
  while Name = '' do
    Inc(Rounds);
  Before := Value;
  Stage := 5;
  WaitUntilReady;
  Result := Value - Before;
  Stage := 6;
  for Count := 1 to High(Int64) do
  begin
    Worker.Progress := Count;
    if Worker.IsCancelled then
      Break;
  end;
end;

procedure Await(Wanted: LongInt);
begin
  while Stage < Wanted do
    Sleep(1);
  Sleep(20);
end;

var
  Thread: TThreadID;
begin
  SetLength(Slots, 4);
  Worker := TWorker.Create;
  Thread := BeginThread(@Wait);
  Await(1);
  Inc(Head);
  Await(2);
  Level := 1;
  Await(3);
  Slots[2] := @Level;
  Await(4);
  Name := 'set';
  Await(5);
  Value := 7;
  WriteBarrier;
  Ready := True;
  Await(6);
  while Worker.Progress = 0 do
    Sleep(1);
  Cancelled := True;
  WriteLn(WaitForThreadTerminate(Thread, 0));
end.
