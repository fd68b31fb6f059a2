{ Work that a unit puts off until the program starts its second thread. }

type
  PThreadingDuty = ^TThreadingDuty;
  TThreadingDuty = record
    Routine: TProcedure;
    Earlier: PThreadingDuty;
  end;

var
  LatestThreadingDuty: PThreadingDuty;

function TakeThreadingDuty: TThreadingDuty;
begin
  Result := LatestThreadingDuty^;
  Dispose(LatestThreadingDuty);
  LatestThreadingDuty := Result.Earlier;
end;

procedure ForgetThreadingDuties;
begin
  while LatestThreadingDuty <> nil do
    TakeThreadingDuty;
end;

procedure RegisterLazyInitThreadingProc(const Proc: TProcedure);
var
  Duty: PThreadingDuty;
begin
  if IsMultiThread then
  begin
    Proc();
    Exit;
  end;
  if LatestThreadingDuty = nil then
    AddExitProc(@ForgetThreadingDuties);
  New(Duty);
  Duty^.Routine := Proc;
  Duty^.Earlier := LatestThreadingDuty;
  LatestThreadingDuty := Duty;
end;

procedure LazyInitThreading;
begin
  while LatestThreadingDuty <> nil do
    TakeThreadingDuty.Routine();
end;
