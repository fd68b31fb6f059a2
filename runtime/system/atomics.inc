{ Atomic operations, reference counts and the spin lock. }

{ A reference count pays for atomic operations only once a second thread exists. }
procedure IncrementCount(var Count: SizeInt); inline;
begin
  if Rarely(PlatformHasOtherThreads) then
    AtomicAdd(Count, 1)
  else
    Inc(Count);
end;

{ True when the count reaches zero. }
function DecrementCount(var Count: SizeInt): Boolean; inline;
begin
  if PlatformHasOtherThreads then
    Exit(AtomicAdd(Count, -1) = 1);
  Dec(Count);
  Result := Count = 0;
end;

{ For locks that are held for a moment. Zero is the open state. }
procedure AcquireSpinLock(var Lock: LongInt);
begin
  while AtomicExchange(Lock, 1) <> 0 do
    PlatformYield;
end;

procedure ReleaseSpinLock(var Lock: LongInt);
begin
  AtomicExchange(Lock, 0);
end;

procedure ReadBarrier;
begin
  MemoryFence;
end;

procedure ReadDependencyBarrier;
begin
  MemoryFence;
end;

procedure ReadWriteBarrier;
begin
  MemoryFence;
end;

procedure WriteBarrier;
begin
  MemoryFence;
end;

function InterlockedIncrement(var Target: LongInt): LongInt;
  [public, alias: 'FPC_INTERLOCKEDINCREMENT'];
begin
  Result := AtomicAdd(Target, 1) + 1;
end;

function InterlockedDecrement(var Target: LongInt): LongInt;
  [public, alias: 'FPC_INTERLOCKEDDECREMENT'];
begin
  Result := AtomicAdd(Target, -1) - 1;
end;

function InterlockedExchange(var Target: LongInt; Source: LongInt): LongInt;
  [public, alias: 'FPC_INTERLOCKEDEXCHANGE'];
begin
  Result := AtomicExchange(Target, Source);
end;

function InterlockedExchangeAdd(var Target: LongInt; Source: LongInt): LongInt;
  [public, alias: 'FPC_INTERLOCKEDEXCHANGEADD'];
begin
  Result := AtomicAdd(Target, Source);
end;

function InterlockedCompareExchange(var Target: LongInt; NewValue, Comperand: LongInt): LongInt;
  [public, alias: 'FPC_INTERLOCKEDCOMPAREEXCHANGE'];
begin
  Result := AtomicCompareExchange(Target, NewValue, Comperand);
end;

function InterlockedIncrement(var Target: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicAdd(LongInt(Target), 1) + 1);
end;

function InterlockedDecrement(var Target: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicAdd(LongInt(Target), -1) - 1);
end;

function InterlockedExchange(var Target: Cardinal; Source: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicExchange(LongInt(Target), LongInt(Source)));
end;

function InterlockedExchangeAdd(var Target: Cardinal; Source: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicAdd(LongInt(Target), LongInt(Source)));
end;

function InterlockedCompareExchange(var Target: Cardinal; NewValue, Comperand: Cardinal): Cardinal;
begin
  Result := Cardinal(AtomicCompareExchange(LongInt(Target), LongInt(NewValue), LongInt(Comperand)));
end;

function InterlockedIncrement(var Target: Pointer): Pointer;
begin
  Result := Pointer(AtomicAdd(PtrInt(Target), 1) + 1);
end;

function InterlockedDecrement(var Target: Pointer): Pointer;
begin
  Result := Pointer(AtomicAdd(PtrInt(Target), -1) - 1);
end;

function InterlockedExchange(var Target: Pointer; Source: Pointer): Pointer;
begin
  Result := Pointer(AtomicExchange(PtrInt(Target), PtrInt(Source)));
end;

function InterlockedExchangeAdd(var Target: Pointer; Source: Pointer): Pointer;
begin
  Result := Pointer(AtomicAdd(PtrInt(Target), PtrInt(Source)));
end;

function InterlockedCompareExchange(var Target: Pointer; NewValue, Comperand: Pointer): Pointer;
begin
  Result := Pointer(AtomicCompareExchange(PtrInt(Target), PtrInt(NewValue), PtrInt(Comperand)));
end;

function InterlockedCompareExchangePointer(var Target: Pointer; NewValue, Comperand: Pointer): Pointer;
begin
  Result := InterlockedCompareExchange(Target, NewValue, Comperand);
end;

{$ifdef CPU64}
function InterlockedIncrement64(var Target: Int64): Int64;
  [public, alias: 'FPC_INTERLOCKEDINCREMENT64'];
begin
  Result := AtomicAdd(Target, 1) + 1;
end;

function InterlockedDecrement64(var Target: Int64): Int64;
  [public, alias: 'FPC_INTERLOCKEDDECREMENT64'];
begin
  Result := AtomicAdd(Target, -1) - 1;
end;

function InterlockedExchange64(var Target: Int64; Source: Int64): Int64;
  [public, alias: 'FPC_INTERLOCKEDEXCHANGE64'];
begin
  Result := AtomicExchange(Target, Source);
end;

function InterlockedExchangeAdd64(var Target: Int64; Source: Int64): Int64;
  [public, alias: 'FPC_INTERLOCKEDEXCHANGEADD64'];
begin
  Result := AtomicAdd(Target, Source);
end;

function InterlockedCompareExchange64(var Target: Int64; NewValue, Comperand: Int64): Int64;
  [public, alias: 'FPC_INTERLOCKEDCOMPAREEXCHANGE64'];
begin
  Result := AtomicCompareExchange(Target, NewValue, Comperand);
end;

function InterlockedIncrement64(var Target: QWord): QWord;
begin
  Result := QWord(AtomicAdd(Int64(Target), 1) + 1);
end;

function InterlockedDecrement64(var Target: QWord): QWord;
begin
  Result := QWord(AtomicAdd(Int64(Target), -1) - 1);
end;

function InterlockedExchange64(var Target: QWord; Source: QWord): QWord;
begin
  Result := QWord(AtomicExchange(Int64(Target), Int64(Source)));
end;

function InterlockedExchangeAdd64(var Target: QWord; Source: QWord): QWord;
begin
  Result := QWord(AtomicAdd(Int64(Target), Int64(Source)));
end;

function InterlockedCompareExchange64(var Target: QWord; NewValue, Comperand: QWord): QWord;
begin
  Result := QWord(AtomicCompareExchange(Int64(Target), Int64(NewValue), Int64(Comperand)));
end;

{$endif}
