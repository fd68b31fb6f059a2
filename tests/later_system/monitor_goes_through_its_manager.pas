{ %OPT=--fpc-source=main }
{ %RESULT=235 }
{$mode objfpc}
var
  Manager, Former: TMonitorManager;
  Depth: Integer;
  Lock: TObject;

procedure Enter(const Instance: TObject);
begin
  WriteLn('had data: ', Manager.DoSetMonitorObjectData(Instance, @Depth, nil) <> nil);
  Inc(PInteger(Manager.DoGetMonitorObjectData(Instance))^);
end;

function EnterWithin(const Instance: TObject; Timeout: Cardinal): Boolean;
begin
  Result := Timeout = 5;
end;

procedure Leave(const Instance: TObject);
begin
  Dec(Depth);
end;

procedure FreeData(Data: Pointer);
begin
  WriteLn('freed at depth ', PInteger(Data)^);
end;

begin
  Manager.DoEnter := @Enter;
  Manager.DoEnterTimeout := @EnterWithin;
  Manager.DoExit := @Leave;
  Manager.DoFreeMonitorData := @FreeData;
  Former := SetMonitorManager(Manager);
  TObject.Create.Free;
  Lock := TObject.Create;
  TMonitor.Enter(Lock);
  MonitorEnter(Lock);
  WriteLn(MonitorEnter(Lock, 5), ' ', TMonitor.Enter(Lock, 6));
  TMonitor.Exit(Lock);
  Lock.Free;
  SetMonitorManager(Former);
  TMonitor.Enter(nil);
end.
