{ Views of the fields of IEEE numbers. }

function ClassifyFloat(Negative: Boolean; Exponent, MaxExponent, Fraction: QWord): TFloatSpecial;
begin
  if (Exponent = MaxExponent) and (Fraction <> 0) then
    Exit(fsNaN);
  if Exponent = MaxExponent then
    Result := fsInf
  else if Exponent <> 0 then
    Result := fsPositive
  else if Fraction <> 0 then
    Result := fsDenormal
  else
    Result := fsZero;
  if Negative then
    Inc(Result);
end;

function TSingleRec.GetSign: Boolean;
begin
  Result := Bytes[3] >= $80;
end;

procedure TSingleRec.SetSign(Negative: Boolean);
begin
  Bytes[3] := (Bytes[3] and $7F) or (Ord(Negative) shl 7);
end;

function TSingleRec.GetExp: QWord;
begin
  Result := (Data shr 23) and MaxExp;
end;

procedure TSingleRec.SetExp(Bits: QWord);
begin
  Data := (Data and not (MaxExp * HiddenBit)) or ((Bits and MaxExp) shl 23);
end;

function TSingleRec.GetFrac: QWord;
begin
  Result := Data and (HiddenBit - 1);
end;

procedure TSingleRec.SetFrac(Bits: QWord);
begin
  Data := (Data and not (HiddenBit - 1)) or (Bits and (HiddenBit - 1));
end;

function TSingleRec.Mantissa(IncludeHiddenBit: Boolean): QWord;
begin
  Result := Frac;
  if IncludeHiddenBit and (Exp <> 0) and (Exp <> MaxExp) then
    Result := Result or HiddenBit;
end;

function TSingleRec.Fraction: ValReal;
begin
  Result := System.Frac(Value);
end;

function TSingleRec.Exponent: LongInt;
begin
  if Exp <> 0 then
    Result := LongInt(Exp) - Bias
  else if Frac <> 0 then
    Result := 1 - Bias
  else
    Result := 0;
end;

function TSingleRec.SpecialType: TFloatSpecial;
begin
  Result := ClassifyFloat(Sign, Exp, MaxExp, Mantissa(False));
end;

procedure TSingleRec.BuildUp(const Negative: Boolean; const NewMantissa: QWord;
  const NewExponent: LongInt);
begin
  Sign := Negative;
  Frac := NewMantissa;
  if (NewMantissa = 0) and (NewExponent = 0) then
    Exp := 0
  else
    Exp := NewExponent + Bias;
end;

function TDoubleRec.GetSign: Boolean;
begin
  Result := Bytes[7] >= $80;
end;

procedure TDoubleRec.SetSign(Negative: Boolean);
begin
  Bytes[7] := (Bytes[7] and $7F) or (Ord(Negative) shl 7);
end;

function TDoubleRec.GetExp: QWord;
begin
  Result := (Data shr 52) and MaxExp;
end;

procedure TDoubleRec.SetExp(Bits: QWord);
begin
  Data := (Data and not (MaxExp * HiddenBit)) or ((Bits and MaxExp) shl 52);
end;

function TDoubleRec.GetFrac: QWord;
begin
  Result := Data and (HiddenBit - 1);
end;

procedure TDoubleRec.SetFrac(Bits: QWord);
begin
  Data := (Data and not (HiddenBit - 1)) or (Bits and (HiddenBit - 1));
end;

function TDoubleRec.Mantissa(IncludeHiddenBit: Boolean): QWord;
begin
  Result := Frac;
  if IncludeHiddenBit and (Exp <> 0) and (Exp <> MaxExp) then
    Result := Result or HiddenBit;
end;

function TDoubleRec.Fraction: ValReal;
begin
  Result := System.Frac(Value);
end;

function TDoubleRec.Exponent: LongInt;
begin
  if Exp <> 0 then
    Result := LongInt(Exp) - Bias
  else if Frac <> 0 then
    Result := 1 - Bias
  else
    Result := 0;
end;

function TDoubleRec.SpecialType: TFloatSpecial;
begin
  Result := ClassifyFloat(Sign, Exp, MaxExp, Mantissa(False));
end;

procedure TDoubleRec.BuildUp(const Negative: Boolean; const NewMantissa: QWord;
  const NewExponent: LongInt);
begin
  Sign := Negative;
  Frac := NewMantissa;
  if (NewMantissa = 0) and (NewExponent = 0) then
    Exp := 0
  else
    Exp := NewExponent + Bias;
end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
function TExtended80Rec.GetSign: Boolean;
begin
  Result := Bytes[9] >= $80;
end;

procedure TExtended80Rec.SetSign(Negative: Boolean);
begin
  Bytes[9] := (Bytes[9] and $7F) or (Ord(Negative) shl 7);
end;

function TExtended80Rec.GetExp: QWord;
begin
  Result := _Exp and MaxExp;
end;

procedure TExtended80Rec.SetExp(Bits: QWord);
begin
  _Exp := (_Exp and $8000) or (Bits and MaxExp);
end;

function TExtended80Rec.Mantissa(IncludeHiddenBit: Boolean): QWord;
begin
  Result := Frac;
  if not IncludeHiddenBit then
    Result := Result and (HiddenBit - 1);
end;

function TExtended80Rec.Fraction: ValReal;
begin
  Result := System.Frac(Value);
end;

function TExtended80Rec.Exponent: LongInt;
begin
  if Exp <> 0 then
    Result := LongInt(Exp) - Bias
  else if Frac <> 0 then
    Result := 1 - Bias
  else
    Result := 0;
end;

function TExtended80Rec.SpecialType: TFloatSpecial;
begin
  { The leading bit is stored, and the x87 refuses a normal exponent without it. }
  if (Exp <> 0) and (Int64(Frac) >= 0) then
    Exit(fsInvalidOp);
  Result := ClassifyFloat(Sign, Exp, MaxExp, Mantissa(False));
end;

procedure TExtended80Rec.BuildUp(const Negative: Boolean; const NewMantissa: QWord;
  const NewExponent: LongInt);
begin
  Sign := Negative;
  Frac := NewMantissa;
  if (NewMantissa = 0) and (NewExponent = 0) then
    Exp := 0
  else
    Exp := NewExponent + Bias;
end;

{$endif}
