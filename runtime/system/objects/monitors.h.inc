{ Every instance can serve as a lock with a queue of waiting threads. System holds only a
  word for it in TObject; the work is a manager's, which unit fpMonitor sets. }

const
  INFINITE = Cardinal($FFFFFFFF);

type
  PPMonitor = ^PMonitor;
  PMonitor = ^TMonitor;
  TMonitor = record
    class procedure SetDefaultSpinCount(const aSpinCount: LongInt); static;
    class function GetDefaultSpinCount: LongInt; static;
    class procedure Enter(const aObject: TObject); overload; static;
    class function Enter(const aObject: TObject; aTimeout: Cardinal): Boolean; overload; static;
    class function TryEnter(const aObject: TObject): Boolean; overload; static;
    class procedure Exit(const aObject: TObject); overload; static;
    class function Wait(const aObject: TObject; aTimeout: Cardinal): Boolean; overload; static;
    class function Wait(const aObject, aLock: TObject; aTimeout: Cardinal): Boolean; overload; static;
    class procedure Pulse(const aObject: TObject); overload; static;
    class procedure PulseAll(const aObject: TObject); overload; static;
    class property DefaultSpinCount: LongInt read GetDefaultSpinCount write SetDefaultSpinCount;
  end;

  TMonitorManager = record
  public type
    TMonitorSetSpinCountProc = procedure(const aSpinCount: LongInt);
    TMonitorGetSpinCountProc = function: LongInt;
    TMonitorProc = procedure(const aObject: TObject);
    TMonitorFunc = function(const aObject: TObject): Boolean;
    TMonitorTimeoutFunc = function(const aObject: TObject; aTimeout: Cardinal): Boolean;
    TMonitorLockTimeoutFunc = function(const aObject, aLock: TObject; aTimeout: Cardinal): Boolean;
    TMonitorSetObjectDataProc = function(const aObject: TObject; aData, aComparand: Pointer): Pointer;
    TMonitorGetObjectDataFunc = function(const aObject: TObject): Pointer;
    TMonitorFreeDataProc = procedure(aData: Pointer);
  public
    DoSetDefaultSpinCount: TMonitorSetSpinCountProc;
    DoGetDefaultSpinCount: TMonitorGetSpinCountProc;
    DoEnter: TMonitorProc;
    DoEnterTimeout: TMonitorTimeoutFunc;
    DoExit: TMonitorProc;
    DoTryEnter: TMonitorFunc;
    DoWait: TMonitorTimeoutFunc;
    DoWaitLock: TMonitorLockTimeoutFunc;
    DoPulse: TMonitorProc;
    DoPulseAll: TMonitorProc;
    DoFreeMonitorData: TMonitorFreeDataProc;
    { The manager's way to an instance's word. The setter is a compare-and-exchange. }
    DoGetMonitorObjectData: TMonitorGetObjectDataFunc;
    DoSetMonitorObjectData: TMonitorSetObjectDataProc;
  end;

function MonitorEnter(const aObject: TObject; aTimeout: Cardinal = INFINITE): Boolean;
function MonitorTryEnter(const aObject: TObject): Boolean;
procedure MonitorExit(const aObject: TObject);
function MonitorWait(const aObject: TObject; aTimeout: Cardinal): Boolean; overload;
function MonitorWait(const aObject, aLock: TObject; aTimeout: Cardinal): Boolean; overload;
procedure MonitorPulse(const aObject: TObject);
procedure MonitorPulseAll(const aObject: TObject);

{ Fills in the last two fields of aNew, and gives the former manager. }
function SetMonitorManager(var aNew: TMonitorManager): TMonitorManager;
function GetMonitorManager: TMonitorManager;
