{ An ESP32-C3 has no atomic instructions, so interrupts are held back. }

function AtomicAdd(var Target: ShortInt; Value: ShortInt): ShortInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  Target := Result + Value;
  Unshield(Former);
end;

function AtomicAdd(var Target: SmallInt; Value: SmallInt): SmallInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  Target := Result + Value;
  Unshield(Former);
end;

function AtomicAdd(var Target: LongInt; Value: LongInt): LongInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  Target := Result + Value;
  Unshield(Former);
end;

function AtomicAdd(var Target: Int64; Value: Int64): Int64;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  Target := Result + Value;
  Unshield(Former);
end;

function AtomicReplace(var Target: ShortInt; Value: ShortInt): ShortInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  Target := Value;
  Unshield(Former);
end;

function AtomicReplace(var Target: SmallInt; Value: SmallInt): SmallInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  Target := Value;
  Unshield(Former);
end;

function AtomicReplace(var Target: LongInt; Value: LongInt): LongInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  Target := Value;
  Unshield(Former);
end;

function AtomicReplace(var Target: Int64; Value: Int64): Int64;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  Target := Value;
  Unshield(Former);
end;

function AtomicCompareExchange(var Target: ShortInt; Value, Expected: ShortInt): ShortInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  if Result = Expected then
    Target := Value;
  Unshield(Former);
end;

function AtomicCompareExchange(var Target: SmallInt; Value, Expected: SmallInt): SmallInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  if Result = Expected then
    Target := Value;
  Unshield(Former);
end;

function AtomicCompareExchange(var Target: LongInt; Value, Expected: LongInt): LongInt;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  if Result = Expected then
    Target := Value;
  Unshield(Former);
end;

function AtomicCompareExchange(var Target: Int64; Value, Expected: Int64): Int64;
var
  Former: TInterruptState;
begin
  Former := Shield;
  Result := Target;
  if Result = Expected then
    Target := Value;
  Unshield(Former);
end;
