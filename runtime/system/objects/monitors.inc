{ The routines that forward to the monitor manager, and the one that a program starts with. }

function MonitorWordOf(const Instance: TObject): Pointer;
begin
  Result := Instance._MonitorData;
end;

function ExchangeMonitorWord(const Instance: TObject; Data, Expected: Pointer): Pointer;
begin
  Result := InterlockedCompareExchange(Instance._MonitorData, Data, Expected);
end;

{ ---- Without a manager, every operation is a run-time error ---- }

procedure RefuseMonitor(const Instance: TObject); noreturn;
const
  NoMonitorSupport = 235;
begin
  RunError(NoMonitorSupport);
end;

function RefuseMonitorAttempt(const Instance: TObject): Boolean;
begin
  RefuseMonitor(Instance);
end;

function RefuseMonitorWait(const Instance: TObject; Timeout: Cardinal): Boolean;
begin
  RefuseMonitor(Instance);
end;

function RefuseMonitorWaitWithLock(const Instance, Lock: TObject; Timeout: Cardinal): Boolean;
begin
  RefuseMonitor(Instance);
end;

function RefuseSpinCount: LongInt;
begin
  RefuseMonitor(nil);
end;

procedure RefuseNewSpinCount(const Count: LongInt);
begin
  RefuseMonitor(nil);
end;

{ A unit may put this manager back while instances with its data remain. }
procedure AbandonMonitorData(Data: Pointer);
begin
end;

var
  MonitorManager: TMonitorManager = (
    DoSetDefaultSpinCount: @RefuseNewSpinCount;
    DoGetDefaultSpinCount: @RefuseSpinCount;
    DoEnter: @RefuseMonitor;
    DoEnterTimeout: @RefuseMonitorWait;
    DoExit: @RefuseMonitor;
    DoTryEnter: @RefuseMonitorAttempt;
    DoWait: @RefuseMonitorWait;
    DoWaitLock: @RefuseMonitorWaitWithLock;
    DoPulse: @RefuseMonitor;
    DoPulseAll: @RefuseMonitor;
    DoFreeMonitorData: @AbandonMonitorData;
    DoGetMonitorObjectData: @MonitorWordOf;
    DoSetMonitorObjectData: @ExchangeMonitorWord);

function GetMonitorManager: TMonitorManager;
begin
  Result := MonitorManager;
end;

function SetMonitorManager(var aNew: TMonitorManager): TMonitorManager;
var
  Former: TMonitorManager;
begin
  aNew.DoGetMonitorObjectData := @MonitorWordOf;
  aNew.DoSetMonitorObjectData := @ExchangeMonitorWord;
  Former := MonitorManager;
  MonitorManager := aNew;
  Result := Former;
end;

procedure DropMonitor(Instance: TObject); noinline;
var
  Data: Pointer;
begin
  Data := Instance._MonitorData;
  Instance._MonitorData := nil;
  MonitorManager.DoFreeMonitorData(Data);
end;

{ The instance's life ends. }
procedure ReleaseMonitor(Instance: TObject); inline;
begin
  if Rarely(Instance._MonitorData <> nil) then
    DropMonitor(Instance);
end;

{ ---- Operations ---- }

function MonitorEnter(const aObject: TObject; aTimeout: Cardinal): Boolean;
begin
  if aTimeout <> INFINITE then
    Exit(MonitorManager.DoEnterTimeout(aObject, aTimeout));
  MonitorManager.DoEnter(aObject);
  Result := True;
end;

function MonitorTryEnter(const aObject: TObject): Boolean;
begin
  Result := MonitorManager.DoTryEnter(aObject);
end;

procedure MonitorExit(const aObject: TObject);
begin
  MonitorManager.DoExit(aObject);
end;

function MonitorWait(const aObject: TObject; aTimeout: Cardinal): Boolean;
begin
  Result := MonitorManager.DoWait(aObject, aTimeout);
end;

function MonitorWait(const aObject, aLock: TObject; aTimeout: Cardinal): Boolean;
begin
  Result := MonitorManager.DoWaitLock(aObject, aLock, aTimeout);
end;

procedure MonitorPulse(const aObject: TObject);
begin
  MonitorManager.DoPulse(aObject);
end;

procedure MonitorPulseAll(const aObject: TObject);
begin
  MonitorManager.DoPulseAll(aObject);
end;

class procedure TMonitor.SetDefaultSpinCount(const aSpinCount: LongInt);
begin
  MonitorManager.DoSetDefaultSpinCount(aSpinCount);
end;

class function TMonitor.GetDefaultSpinCount: LongInt;
begin
  Result := MonitorManager.DoGetDefaultSpinCount();
end;

class function TMonitor.Enter(const aObject: TObject; aTimeout: Cardinal): Boolean;
begin
  Result := MonitorManager.DoEnterTimeout(aObject, aTimeout);
end;

class function TMonitor.TryEnter(const aObject: TObject): Boolean;
begin
  Result := MonitorTryEnter(aObject);
end;

class function TMonitor.Wait(const aObject: TObject; aTimeout: Cardinal): Boolean;
begin
  Result := MonitorWait(aObject, aTimeout);
end;

class function TMonitor.Wait(const aObject, aLock: TObject; aTimeout: Cardinal): Boolean;
begin
  Result := MonitorWait(aObject, aLock, aTimeout);
end;

class procedure TMonitor.Enter(const aObject: TObject);
begin
  MonitorEnter(aObject);
end;

class procedure TMonitor.Exit(const aObject: TObject);
begin
  MonitorExit(aObject);
end;

class procedure TMonitor.Pulse(const aObject: TObject);
begin
  MonitorPulse(aObject);
end;

class procedure TMonitor.PulseAll(const aObject: TObject);
begin
  MonitorPulseAll(aObject);
end;
