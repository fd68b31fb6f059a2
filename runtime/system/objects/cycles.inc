{ Collects the cycles among counted instances.

  An instance is tracked if the types of its fields let it lie on a cycle. Taking the references
  that tracked instances hold from their counts leaves those held from outside, and whatever those
  do not lead to is garbage. That is looked for each time that the heap has doubled. }

type
  { Passes each reference in the instance to CountedVisit. True if it has a destructor to run first. }
  TTracer = function(Instance: Pointer): Boolean;

  PTracked = ^TTracked;
  TTracked = record
    Instance: Pointer;
    Tracer: TTracer;
  end;

  TVisitPurpose = (ToDiscount, ToReach, ToClear, ToIgnore);

const
  LeastHeapGrowth = {$ifdef EMBEDDED} 2 * 1024 {$else} 2 * 1024 * 1024 {$endif};
  { For a memory manager whose use of memory is not known. }
  LeastTrackedGrowth = 50000;

var
  { Numbered from 1. }
  Tracked: PTracked;
  TrackedCount, TrackedCapacity: SizeInt;
  { So many instances make Track look at the limits below. }
  TrackedPause: SizeInt;
  TrackedLimit: SizeInt = LeastTrackedGrowth;
  HeapLimit: SizeUInt = LeastHeapGrowth;
  IsCollectingCycles: Boolean;
  VisitPurpose: TVisitPurpose;
  { By number: the references from outside, and later whether any lead to it. }
  OutsideCounts: PSizeInt;
  { The numbers of those that are reached and not yet traced. }
  Reached: PSizeInt;
  ReachedCount: SizeInt;

procedure Untrack(Instance: Pointer);
var
  Held: SizeUInt;
  Number: SizeInt;
begin
  Held := HoldObjects;
  Number := TrackingNumber(Instance);
  Tracked[Number] := Tracked[TrackedCount];
  SetTrackingNumber(Tracked[Number].Instance, Number);
  SetTrackingNumber(Instance, 0);
  Dec(TrackedCount);
  ReleaseObjects(Held);
end;

procedure Reach(Number: SizeInt); inline;
begin
  Reached[ReachedCount] := Number;
  Inc(ReachedCount);
end;

procedure CountedVisit(var Value: Pointer);
var
  Number: SizeInt;
begin
  if not IsCountedInstance(Value) then
    Exit;
  Number := TrackingNumber(Value);
  case VisitPurpose of
    ToDiscount: Dec(OutsideCounts[Number]);
    ToReach:
      if (Number > 0) and (OutsideCounts[Number] = 0) then
      begin
        OutsideCounts[Number] := 1;
        Reach(Number);
      end;
    ToClear: InstanceClear(Value);
  end;
end;

function Trace(const Entry: TTracked; Purpose: TVisitPurpose): Boolean; inline;
begin
  VisitPurpose := Purpose;
  Result := Entry.Tracer(Entry.Instance);
end;

{ An instance that is owned, or that nothing refers to yet, is held from outside. }
procedure CountOutsideReferences;
var
  Number, Counts: SizeInt;
begin
  for Number := 1 to TrackedCount do
  begin
    Counts := CountWord(Tracked[Number].Instance)^;
    OutsideCounts[Number] := Counts div OneReference + Ord((Counts and OwnedFlag <> 0) or (Counts < OneReference));
  end;
  for Number := 1 to TrackedCount do
    Trace(Tracked[Number], ToDiscount);
end;

{ Gives the number of those that are not reached. }
function ReachFromOutside: SizeInt;
var
  Number: SizeInt;
begin
  ReachedCount := 0;
  for Number := 1 to TrackedCount do
    if OutsideCounts[Number] <> 0 then
      Reach(Number);
  Result := TrackedCount;
  while ReachedCount > 0 do
  begin
    Dec(ReachedCount);
    Dec(Result);
    Trace(Tracked[Reached[ReachedCount]], ToReach);
  end;
end;

{ Lists the garbage, and retains it. Nothing is found if there is no memory to work in. }
function FindGarbage(out Garbage: PTracked): SizeInt;
var
  Number: SizeInt;
begin
  Result := 0;
  Garbage := nil;
  OutsideCounts := AllocateAside(2 * (TrackedCount + 1) * SizeOf(SizeInt));
  if OutsideCounts = nil then
    Exit;
  Reached := OutsideCounts + TrackedCount + 1;
  CountOutsideReferences;
  Garbage := AllocateAside((ReachFromOutside + 1) * SizeOf(TTracked));
  for Number := 1 to TrackedCount do
    if (OutsideCounts[Number] = 0) and (Garbage <> nil) then
    begin
      Garbage[Result] := Tracked[Number];
      InstanceRetain(Tracked[Number].Instance);
      Inc(Result);
    end;
  FreeAside(OutsideCounts);
end;

{ While all fields are still whole. Returns whether any ran, and so may have revived something. }
function RunDestructors(Garbage: PTracked; Count: SizeInt): Boolean;
var
  Index: SizeInt;
begin
  Result := False;
  for Index := 0 to Count - 1 do
    if (CountWord(Garbage[Index].Instance)^ and DestroyedFlag = 0) and Trace(Garbage[Index], ToIgnore) then
    begin
      TObject(Garbage[Index].Instance).Destroy;
      Result := True;
    end;
end;

function FreeGarbage: SizeInt;
var
  Garbage: PTracked;
  Index: SizeInt;
  MayHaveRevived: Boolean;
begin
  repeat
    Result := FindGarbage(Garbage);
    MayHaveRevived := RunDestructors(Garbage, Result);
    if not MayHaveRevived then
      for Index := 0 to Result - 1 do
        Trace(Garbage[Index], ToClear);
    for Index := 0 to Result - 1 do
      InstanceRelease(Garbage[Index].Instance);
    FreeAside(Garbage);
  until not MayHaveRevived;
end;

{ Gives the number of instances that it frees. }
function CollectCycles: SizeInt; [public, alias: 'WAGER_COLLECT_CYCLES'];
begin
  Result := 0;
  if (TrackedCount = 0) or not BeginSolitude then
    Exit;
  if not IsCollectingCycles then
    try
      IsCollectingCycles := True;
      Result := FreeGarbage;
    finally
      IsCollectingCycles := False;
      HeapLimit := 2 * HeapBytesInUse + LeastHeapGrowth;
      TrackedLimit := 4 * TrackedCount + LeastTrackedGrowth;
    end;
  EndSolitude;
end;

procedure GrowTracked;
var
  Larger: PTracked;
begin
  Larger := AllocateAside(2 * (TrackedCapacity + 8) * SizeOf(TTracked));
  if Larger = nil then
    Exit;
  if Tracked <> nil then
    MoveBytes(Tracked^, Larger^, (TrackedCount + 1) * SizeOf(TTracked));
  FreeAside(Tracked);
  Tracked := Larger;
  TrackedCapacity := 2 * (TrackedCapacity + 8) - 1;
  UntrackInstance := @Untrack;
end;

procedure AddTracked(Instance: Pointer; Tracer: CodePointer); inline;
begin
  Inc(TrackedCount);
  Tracked[TrackedCount].Instance := Instance;
  Tracked[TrackedCount].Tracer := TTracer(Tracer);
  SetTrackingNumber(Instance, TrackedCount);
end;

procedure TrackSlowly(Instance: Pointer; Tracer: CodePointer); noinline;
var
  Held: SizeUInt;
begin
  if (TrackedCount >= TrackedLimit) or (HeapBytesInUse > HeapLimit) then
    CollectCycles;
  Held := HoldObjects;
  if (TrackedCount = TrackedCapacity) and (TrackedCapacity < LastTrackingNumber div 2 - 8) then
    GrowTracked;
  if TrackedCount < TrackedCapacity then
    AddTracked(Instance, Tracer);
  TrackedPause := Smaller(TrackedCapacity, TrackedLimit);
  ReleaseObjects(Held);
end;

function CountedTrack(Instance: Pointer; Tracer: CodePointer): Pointer;
begin
{$ifndef EMBEDDED}
  if not Rarely((TrackedCount >= TrackedPause) or (HeapBytesInUse > HeapLimit) or IsMultiThread) then
    AddTracked(Instance, Tracer)
  else
{$endif}
    TrackSlowly(Instance, Tracer);
  Result := Instance;
end;
