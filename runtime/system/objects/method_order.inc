{ Methods are ordered by their instances' addresses, and then by those of their code. }

function Precedes(const First, Second: TMethod): Boolean; inline;
begin
  if First.Data = Second.Data then
    Result := PtrUInt(First.Code) < PtrUInt(Second.Code)
  else
    Result := PtrUInt(First.Data) < PtrUInt(Second.Data);
end;

class operator TMethod.=(const aLeft, aRight: TMethod): Boolean;
begin
  Result := (aLeft.Code = aRight.Code) and (aLeft.Data = aRight.Data);
end;

class operator TMethod.<>(const aLeft, aRight: TMethod): Boolean;
begin
  Result := not (aLeft = aRight);
end;

class operator TMethod.<(const aLeft, aRight: TMethod): Boolean;
begin
  Result := Precedes(aLeft, aRight);
end;

class operator TMethod.>(const aLeft, aRight: TMethod): Boolean;
begin
  Result := Precedes(aRight, aLeft);
end;

class operator TMethod.<=(const aLeft, aRight: TMethod): Boolean;
begin
  Result := not Precedes(aRight, aLeft);
end;

class operator TMethod.>=(const aLeft, aRight: TMethod): Boolean;
begin
  Result := not Precedes(aLeft, aRight);
end;
