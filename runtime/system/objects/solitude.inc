{ A collector reads the counted instances of all threads. So it runs only while no other thread is
  in code that uses them, and a thread that wants to enter such code waits for it to end. }

{$ifdef EMBEDDED}
function IsInInterrupt: Boolean; forward;

procedure EnterCounting; [public, alias: 'WAGER_ENTER_COUNTING'];
begin
end;

procedure LeaveCounting; [public, alias: 'WAGER_LEAVE_COUNTING'];
begin
end;

function HoldObjects: SizeUInt; [public, alias: 'WAGER_HOLD_OBJECTS'];
begin
  Result := Shield;
end;

procedure ReleaseObjects(Held: SizeUInt); [public, alias: 'WAGER_RELEASE_OBJECTS'];
begin
  Unshield(Held);
end;

function BeginSolitude: Boolean; [public, alias: 'WAGER_BEGIN_SOLITUDE'];
begin
  Result := not IsInInterrupt;
end;

procedure EndSolitude; [public, alias: 'WAGER_END_SOLITUDE'];
begin
end;
{$else}
var
  ObjectsLock: LongInt;
  CountingThreads: SizeInt;
  SolitudeDepth: SizeInt;

threadvar
  CountingDepth: SizeInt;
  { Of a thread that C started. }
  HasUnknownStack: Boolean;

procedure JoinCountingThreads; noinline;
begin
  AcquireSpinLock(ObjectsLock);
  while SolitudeDepth > 0 do
  begin
    ReleaseSpinLock(ObjectsLock);
    PlatformYield;
    AcquireSpinLock(ObjectsLock);
  end;
  AtomicAdd(CountingThreads, 1);
  ReleaseSpinLock(ObjectsLock);
end;

procedure EnterCounting; [public, alias: 'WAGER_ENTER_COUNTING'];
begin
  if CountingDepth = 0 then
    JoinCountingThreads;
  Inc(CountingDepth);
end;

procedure LeaveCounting; [public, alias: 'WAGER_LEAVE_COUNTING'];
begin
  Dec(CountingDepth);
  if CountingDepth = 0 then
    AtomicAdd(CountingThreads, -1);
end;

{ Guards the collectors' tables. The result is for ReleaseObjects. }
function HoldObjects: SizeUInt; [public, alias: 'WAGER_HOLD_OBJECTS'];
begin
  Result := Ord(IsMultiThread);
  if Rarely(Result <> 0) then
  begin
    EnterCounting;
    AcquireSpinLock(ObjectsLock);
  end;
end;

procedure ReleaseObjects(Held: SizeUInt); [public, alias: 'WAGER_RELEASE_OBJECTS'];
begin
  if Rarely(Held <> 0) then
  begin
    ReleaseSpinLock(ObjectsLock);
    LeaveCounting;
  end;
end;

{ False if another thread is in the way. }
function BeginSolitude: Boolean; [public, alias: 'WAGER_BEGIN_SOLITUDE'];
begin
  EnterCounting;
  AcquireSpinLock(ObjectsLock);
  Result := (CountingThreads = 1) and not HasUnknownStack;
  Inc(SolitudeDepth, Ord(Result));
  ReleaseSpinLock(ObjectsLock);
  if not Result then
    LeaveCounting;
end;

procedure EndSolitude; [public, alias: 'WAGER_END_SOLITUDE'];
begin
  AtomicAdd(SolitudeDepth, -1);
  LeaveCounting;
end;
{$endif}
