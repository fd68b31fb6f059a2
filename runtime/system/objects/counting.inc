{ The word before a counted instance holds two flags, and above them the number
  of references. It is not atomic: an object belongs to one thread at a time.
  The number by which cycles.inc tracks the instance lies between the flags, or
  in a word of its own where words are short. }

const
  CountedHeaderSize = 8; { keeps a Double aligned }
  DestroyedFlag = 1;
  LastTrackingNumber = 1 shl 28 - 1;
  OwnedFlag = {$ifdef CPU64} 2 * (LastTrackingNumber + 1) {$else} 2 {$endif};
  OneReference = 2 * OwnedFlag;
  { Beyond this, destruction is put off, so that a long chain fits the stack. }
  DestructionDepthLimit = 200;
  { In vAutoTable. Programs keep their own addresses and small numbers there. }
  CountedClassMark = -$5A5C3704;
  { Added to the mark if destroying an instance only frees its memory. }
  PlainClassBit = 1;

var
  { Set once any instance is tracked, so that other programs have no collector. }
  UntrackInstance: procedure(Instance: Pointer);

threadvar
  DestructionDepth: SizeInt;
  { Linked through their count words. }
  PostponedInstances: Pointer;

function CountWord(Instance: Pointer): PSizeInt; inline;
begin
  Result := PSizeInt(Instance) - 1;
end;

function TrackingNumber(Instance: Pointer): SizeInt; inline;
begin
  Result := {$ifdef CPU64} CountWord(Instance)^ shr 1 and LastTrackingNumber {$else} CountWord(Instance)[-1] {$endif};
end;

procedure SetTrackingNumber(Instance: Pointer; Number: SizeInt); inline;
begin
{$ifdef CPU64}
  CountWord(Instance)^ := CountWord(Instance)^ and not (2 * LastTrackingNumber) or 2 * Number;
{$else}
  CountWord(Instance)[-1] := Number;
{$endif}
end;

procedure EndTracking(Instance: Pointer); inline;
begin
  if TrackingNumber(Instance) <> 0 then
    UntrackInstance(Instance);
end;

function IsCountedInstance(Value: Pointer): Boolean; inline;
begin
  Result := (Value <> nil) and (PtrInt(PPVmt(Value)^^.vAutoTable) and not PlainClassBit = CountedClassMark);
end;

procedure DestroyUnreferenced(Instance: Pointer); inline;
begin
  { The destructor may refer to it for a while. }
  CountWord(Instance)^ := OwnedFlag;
  TObject(Instance).Destroy;
end;

procedure DestroyPostponed; noinline;
var
  Instance: Pointer;
begin
  while PostponedInstances <> nil do
  begin
    Instance := PostponedInstances;
    PostponedInstances := Pointer(CountWord(Instance)^);
    DestroyUnreferenced(Instance);
  end;
end;

procedure DestroyWithinDepth(Instance: Pointer); noinline;
var
  Depth: SizeInt;
begin
  EndTracking(Instance);
  Depth := DestructionDepth;
  if CountWord(Instance)^ = DestroyedFlag then
    TObject(Instance).FreeInstance
  else if Depth >= DestructionDepthLimit then
  begin
    CountWord(Instance)^ := SizeInt(PostponedInstances);
    PostponedInstances := Instance;
  end
  else
  begin
    DestructionDepth := Depth + 1;
    DestroyUnreferenced(Instance);
    if (Depth = 0) and (PostponedInstances <> nil) then
      DestroyPostponed;
    DestructionDepth := Depth;
  end;
end;

procedure LastReferenceGone(Instance: Pointer); noinline;
begin
  if PtrUInt(PPVmt(Instance)^^.vAutoTable) and PlainClassBit <> 0 then
    CountedFree(Instance)
  else
    DestroyWithinDepth(Instance);
end;

procedure InstanceRetain(Value: Pointer); inline;
begin
  if Value <> nil then
    Inc(CountWord(Value)^, OneReference);
end;

procedure InstanceRelease(Value: Pointer); inline;
begin
  if Value <> nil then
  begin
    Dec(CountWord(Value)^, OneReference);
    if CountWord(Value)^ < OwnedFlag then
      LastReferenceGone(Value);
  end;
end;

procedure InstanceClear(var Value: Pointer); inline;
var
  Former: Pointer;
begin
  Former := Value;
  Value := nil;
  InstanceRelease(Former);
end;

procedure InstanceAssign(var Dest: Pointer; Source: Pointer); inline;
var
  Former: Pointer;
begin
  InstanceRetain(Source);
  Former := Dest;
  Dest := Source;
  InstanceRelease(Former);
end;

procedure CountedRetain(Value: Pointer); inline;
begin
  if IsCountedInstance(Value) then
    InstanceRetain(Value);
end;

procedure CountedRelease(Value: Pointer); inline;
begin
  if IsCountedInstance(Value) then
    InstanceRelease(Value);
end;

procedure CountedAssign(var Dest: Pointer; Source: Pointer); inline;
var
  Former: Pointer;
begin
  CountedRetain(Source);
  Former := Dest;
  Dest := Source;
  CountedRelease(Former);
end;

procedure CountedClear(var Value: Pointer); inline;
begin
  CountedAssign(Value, nil);
end;

function CountedAllocate(Kind: TClass; Size: SizeInt): Pointer; inline;
begin
  Result := AllocateInstanceMemory(CountedHeaderSize + Size) + CountedHeaderSize;
  PPointer(Result)^ := Pointer(Kind);
end;

function CountedNewInstance(Kind: TClass): TObject;
begin
  Result := StampInstance(CountedAllocate(Kind, Kind.InstanceSize), PVmt(Kind));
  CountWord(Pointer(Result))^ := OwnedFlag;
end;

function CountedSurvives(Instance: Pointer): Boolean; inline;
begin
  Result := CountWord(Instance)^ >= OneReference;
  if Result then
    CountWord(Instance)^ := CountWord(Instance)^ and not OwnedFlag or DestroyedFlag
  else
    EndTracking(Instance);
end;

procedure CountedCleanup(Instance: TObject);
begin
  Instance.CleanupInstance;
end;

procedure CountedFree(Instance: Pointer); inline;
begin
{$if FPC_FULLVERSION >= 30301}
  ReleaseMonitor(TObject(Instance));
{$endif}
  FreeObjectMemory(Instance - CountedHeaderSize);
end;

procedure CountedSetOwned(Instance: Pointer; IsOwned: Boolean); [public, alias: 'WAGER_SET_OWNED'];
begin
  if IsCountedInstance(Instance) then
    CountWord(Instance)^ := CountWord(Instance)^ and not OwnedFlag or OwnedFlag * Ord(IsOwned);
end;
