{ The 64-bit operations that a 32-bit processor lacks. None may use the operation
  that it stands for. }

function Join(High, Low: LongWord): QWord; inline;
begin
  Result := QWord(High) shl 32 or Low;
end;

function ShiftLeft(Value: QWord; Count: LongInt): QWord; cdecl; [public, alias: '__ashldi3'];
begin
  if Count >= 32 then
    Result := Join(Lo(Value) shl (Count - 32), 0)
  else
    Result := Join(Hi(Value) shl Count or Lo(Value) shr 1 shr (31 - Count), Lo(Value) shl Count);
end;

function ShiftRight(Value: QWord; Count: LongInt): QWord; cdecl; [public, alias: '__lshrdi3'];
begin
  if Count >= 32 then
    Result := Hi(Value) shr (Count - 32)
  else
    Result := Join(Hi(Value) shr Count, Lo(Value) shr Count or Hi(Value) shl 1 shl (31 - Count));
end;

function ShiftRightSigned(Value: Int64; Count: LongInt): Int64; cdecl; [public, alias: '__ashrdi3'];
begin
  if Value < 0 then
    Result := not ShiftRight(not Value, Count)
  else
    Result := ShiftRight(Value, Count);
end;

function MultiplyWords(Left, Right: LongWord): QWord;
var
  Middle: QWord;
begin
  Middle := QWord(LongWord(LongWord(Lo(Left)) * Hi(Right))) + LongWord(LongWord(Hi(Left)) * Lo(Right));
  Result := Join(LongWord(Hi(Left)) * Hi(Right), LongWord(Lo(Left)) * Lo(Right)) + Middle shl 16;
end;

function Multiply(Left, Right: QWord): QWord; cdecl; [public, alias: '__muldi3'];
begin
  Result := MultiplyWords(Lo(Left), Lo(Right)) + Join(Lo(Left) * Hi(Right) + Hi(Left) * Lo(Right), 0);
end;

{ Long division, which leaves the remainder in Rest. }
function Divide(var Rest: QWord; Divisor: QWord): QWord;
var
  Bit: QWord;
begin
  if Hi(Rest) or Hi(Divisor) = 0 then
  begin
    Result := Lo(Rest) div Lo(Divisor);
    Rest := Lo(Rest) mod Lo(Divisor);
    Exit;
  end;
  Result := 0;
  Bit := 1;
  while (Divisor < Rest) and (Int64(Divisor) > 0) do
  begin
    Divisor := Divisor shl 1;
    Bit := Bit shl 1;
  end;
  repeat
    if Rest >= Divisor then
    begin
      Dec(Rest, Divisor);
      Inc(Result, Bit);
    end;
    Divisor := Divisor shr 1;
    Bit := Bit shr 1;
  until Bit = 0;
end;

function Quotient(Dividend, Divisor: QWord): QWord; cdecl; [public, alias: '__udivdi3'];
begin
  Result := Divide(Dividend, Divisor);
end;

function Remainder(Dividend, Divisor: QWord): QWord; cdecl; [public, alias: '__umoddi3'];
begin
  Divide(Dividend, Divisor);
  Result := Dividend;
end;

function NegatedIf(Negate: Boolean; Value: QWord): QWord;
begin
  Result := Value;
  if Negate then
    Result := QWord(-Int64(Value));
end;

function Magnitude(Value: Int64): QWord; inline;
begin
  Result := NegatedIf(Value < 0, Value);
end;

function SignedQuotient(Dividend, Divisor: Int64): Int64; cdecl; [public, alias: '__divdi3'];
begin
  Result := NegatedIf(Dividend xor Divisor < 0, Quotient(Magnitude(Dividend), Magnitude(Divisor)));
end;

function SignedRemainder(Dividend, Divisor: Int64): Int64; cdecl; [public, alias: '__moddi3'];
begin
  Result := NegatedIf(Dividend < 0, Remainder(Magnitude(Dividend), Magnitude(Divisor)));
end;
