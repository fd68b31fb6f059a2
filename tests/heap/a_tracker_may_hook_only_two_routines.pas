{ Instances and dynamic arrays come through GetMem. }
{$mode objfpc}
var
  Old, Tracking: TMemoryManager;
  Taken, Freed: Integer;

function Take(Size: PtrUInt): Pointer;
begin
  Inc(Taken);
  Result := Old.GetMem(Size);
end;

function Give(P: Pointer): PtrUInt;
begin
  Inc(Freed);
  Result := Old.FreeMem(P);
end;

var
  Numbers: array of Integer;
begin
  GetMemoryManager(Old);
  Tracking := Old;
  Tracking.GetMem := @Take;
  Tracking.FreeMem := @Give;
  SetMemoryManager(Tracking);
  TObject.Create.Free;
  SetLength(Numbers, 10);
  Write(Numbers[9], ' ');
  Numbers := nil;
  SetMemoryManager(Old);
  WriteLn(Taken, ' ', Freed);
end.
