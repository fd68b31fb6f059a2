{ Operators on variants. }

operator +(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opAdd);
end;

operator -(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opSubtract);
end;

operator *(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opMultiply);
end;

operator /(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opDivide);
end;

operator **(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opPower);
end;

operator div(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opIntDivide);
end;

operator mod(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opModulus);
end;

operator shl(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opShiftLeft);
end;

operator shr(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opShiftRight);
end;

operator and(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opAnd);
end;

operator or(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opOr);
end;

operator xor(const Left, Right: Variant): Variant;
begin
  Result := Left;
  VariantManager^.VarOp(Result, Right, opXor);
end;

operator -(const Value: Variant): Variant;
begin
  Result := Value;
  VariantManager^.VarNeg(Result);
end;

operator not(const Value: Variant): Variant;
begin
  Result := Value;
  VariantManager^.VarNot(Result);
end;

operator =(const Left, Right: Variant): Boolean;
begin
  Result := VariantManager^.CmpOp(Left, Right, opCmpEq);
end;

operator <(const Left, Right: Variant): Boolean;
begin
  Result := VariantManager^.CmpOp(Left, Right, opCmpLt);
end;

operator <=(const Left, Right: Variant): Boolean;
begin
  Result := VariantManager^.CmpOp(Left, Right, opCmpLe);
end;

operator >(const Left, Right: Variant): Boolean;
begin
  Result := VariantManager^.CmpOp(Left, Right, opCmpGt);
end;

operator >=(const Left, Right: Variant): Boolean;
begin
  Result := VariantManager^.CmpOp(Left, Right, opCmpGe);
end;

function Pos(const Part: Char; const Whole: Variant): SizeInt;
begin
  Result := Pos(Part, ShortString(Whole));
end;

function Pos(const Part: Variant; const Whole: Char): SizeInt;
begin
  Result := Pos(ShortString(Part), Whole);
end;

function Pos(const Part: ShortString; const Whole: Variant): SizeInt;
begin
  Result := Pos(Part, ShortString(Whole));
end;

function Pos(const Part: Variant; const Whole: ShortString): SizeInt;
begin
  Result := Pos(ShortString(Part), Whole);
end;

function Pos(const Part: AnsiString; const Whole: Variant): SizeInt;
begin
  Result := Pos(Part, AnsiString(Whole));
end;

function Pos(const Part: Variant; const Whole: AnsiString): SizeInt;
begin
  Result := Pos(AnsiString(Part), Whole);
end;

function Pos(const Part: WideString; const Whole: Variant): SizeInt;
begin
  Result := Pos(Part, WideString(Whole));
end;

function Pos(const Part: Variant; const Whole: WideString): SizeInt;
begin
  Result := Pos(WideString(Part), Whole);
end;

function Pos(const Part: UnicodeString; const Whole: Variant): SizeInt;
begin
  Result := Pos(Part, UnicodeString(Whole));
end;

function Pos(const Part: Variant; const Whole: UnicodeString): SizeInt;
begin
  Result := Pos(UnicodeString(Part), Whole);
end;

function Pos(const Part, Whole: Variant): SizeInt;
begin
  Result := Pos(UnicodeString(Part), UnicodeString(Whole));
end;
