{ Where the processors' rules differ. }

const
  HasX87 = {$if defined(CPUX86_64) or defined(CPUI386)}True{$else}False{$endif};
  { C's convention gives a result's address a register of its own. }
  HasResultRegister = {$ifdef CPUAARCH64}True{$else}False{$endif};

{ wager's default convention is C's. On x86-64, the older `ffi` units have a number that libffi refuses. }
function AbiOf(Convention: TCallConv): ffi_abi;
begin
  Result := {$ifdef CPUX86_64}ffi_abi(2){$else}FFI_DEFAULT_ABI{$endif};
{$ifdef CPUI386}
  if Convention = ccStdCall then
    Result := FFI_STDCALL;
{$endif}
end;

{ Whether a function returns the record through a pointer. }
function IsInMemory(const Shape: TShape): Boolean;
begin
  with Shape do
{$if defined(CPUX86_64)}
    Result := (Size > 16) or IsMisaligned or Holds(InExtended, 0, Size) and not IsOneExtended;
{$elseif defined(CPUAARCH64)}
    Result := (Size > 16) and not IsHomogeneous;
{$elseif defined(CPUARM)}
    Result := (Size > 4) and not IsHomogeneous;
{$else}
    Result := True;
{$endif}
end;

{ Whether a `const` parameter is the address of the caller's variable. }
function IsLentAsConstant(const Shape: TShape): Boolean;
begin
{$if defined(CPUX86_64)}
  Result := IsInMemory(Shape) or Shape.HasForeignPart;
{$elseif defined(CPUAARCH64)}
  Result := IsInMemory(Shape);
{$elseif defined(CPUARM)}
  Result := True;
{$else}
  Result := Shape.Size > 4;
{$endif}
end;

{ Whether the byte at Offset travels in a register for reals. }
function TravelsAsReal(const Shape: TShape; Offset: SizeInt): Boolean;
begin
{$ifdef CPUX86_64}
  Result := not Shape.Holds(InInteger, Offset - Offset mod 8, 8);
{$else}
  Result := Shape.IsHomogeneous;
{$endif}
end;
