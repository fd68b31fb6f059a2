{ Math's control of the floating-point unit, without assembler. }

{$if defined(CPUI386)}

const
  X87Masks = 0;
  X87Precision = 8;
  X87Rounding = 10;
  SseMasks = 7;
  SseRounding = 13;
  TwoBits = 3;
  SixBits = $3F;

function WithField(Control: LongWord; Shift, Mask, Value: LongWord): LongWord;
begin
  Result := Control and not (Mask shl Shift) or Value shl Shift;
end;

function GetRoundMode: TFPURoundingMode;
begin
  Result := TFPURoundingMode(Get8087CW shr X87Rounding and TwoBits);
end;

function SetRoundMode(const RoundMode: TFPURoundingMode): TFPURoundingMode;
begin
  Result := GetRoundMode;
  softfloat_rounding_mode := RoundMode;
  Set8087CW(WithField(Get8087CW, X87Rounding, TwoBits, Ord(RoundMode)));
  SetMXCSR(WithField(GetMXCSR, SseRounding, TwoBits, Ord(RoundMode)));
end;

function GetPrecisionMode: TFPUPrecisionMode;
begin
  Result := TFPUPrecisionMode(Get8087CW shr X87Precision and TwoBits);
end;

function SetPrecisionMode(const Precision: TFPUPrecisionMode): TFPUPrecisionMode;
begin
  Result := GetPrecisionMode;
  Set8087CW(WithField(Get8087CW, X87Precision, TwoBits, Ord(Precision)));
end;

function GetExceptionMask: TFPUExceptionMask;
begin
  Result := TFPUExceptionMask(LongWord(Get8087CW shr X87Masks and SixBits));
end;

function SetExceptionMask(const Mask: TFPUExceptionMask): TFPUExceptionMask;
begin
  Result := GetExceptionMask;
  softfloat_exception_mask := Mask;
  Set8087CW(WithField(Get8087CW, X87Masks, SixBits, LongWord(Mask)));
  SetMXCSR(WithField(GetMXCSR, SseMasks, SixBits, LongWord(Mask)));
end;

procedure ClearExceptions(RaisePending: Boolean);
begin
  Set8087CW(Get8087CW);
end;

{$else}

{$ifdef EMBEDDED}
{ Floats in software always round to nearest. }
procedure LoadRoundMode(Mode: TFPURoundingMode);
begin
end;
{$else}
function fesetround(Mode: LongInt): LongInt; cdecl; external 'm';

procedure LoadRoundMode(Mode: TFPURoundingMode);
const
  ArmModes: array[TFPURoundingMode] of LongInt = (0, $800000, $400000, $C00000);
begin
  fesetround(ArmModes[Mode]);
  softfloat_rounding_mode := Mode;
end;
{$endif}

function GetRoundMode: TFPURoundingMode;
begin
  Result := softfloat_rounding_mode;
end;

function SetRoundMode(const RoundMode: TFPURoundingMode): TFPURoundingMode;
begin
  Result := GetRoundMode;
  LoadRoundMode(RoundMode);
end;

function GetPrecisionMode: TFPUPrecisionMode;
begin
  Result := pmDouble;
end;

function SetPrecisionMode(const Precision: TFPUPrecisionMode): TFPUPrecisionMode;
begin
  Result := pmDouble;
end;

{ These processors do not trap, so the mask governs only float_raise. }
function GetExceptionMask: TFPUExceptionMask;
begin
  Result := softfloat_exception_mask;
end;

function SetExceptionMask(const Mask: TFPUExceptionMask): TFPUExceptionMask;
begin
  Result := GetExceptionMask;
  softfloat_exception_mask := Mask;
end;

procedure ClearExceptions(RaisePending: Boolean);
begin
  softfloat_exception_flags := [];
end;

{$endif}
