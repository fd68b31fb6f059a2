{$mode objfpc}
uses Variants;
type
  ICounter = dispinterface
    ['{7B2C1D10-0000-4000-8000-000000000001}']
    procedure Reset; dispid 7;
    function Add(Amount: LongInt): LongInt; dispid 8;
    property Total: LongInt dispid 9;
  end;
procedure Handle(Answer: Pointer; const Instance: IDispatch; Call: PDispDesc; Arguments: Pointer);
begin
  Write('member ', Call^.DispId, ', kind ', Call^.CallDesc.CallType);
  if Call^.CallDesc.ArgCount > 0 then
    Write(', argument ', PLongInt(Arguments)^);
  WriteLn;
  if Answer <> nil then
    PVariant(Answer)^ := 42;
end;
var
  Counter: ICounter;
  Seen: LongInt;
begin
  DispCallByIDProc := @Handle;
  Counter.Reset;
  Seen := Counter.Add(5);
  Counter.Total := 6;
  Inc(Seen, Counter.Total);
  WriteLn(Seen);
end.
