{ The methods of TGuid, which 3.2.2 leaves to a helper in SysUtils. }

class operator TGuid.=(const aLeft, aRight: TGuid): Boolean;
begin
  Result := CompareByte(aLeft, aRight, SizeOf(TGuid)) = 0;
end;

class operator TGuid.<>(const aLeft, aRight: TGuid): Boolean;
begin
  Result := CompareByte(aLeft, aRight, SizeOf(TGuid)) <> 0;
end;

class function TGuid.Empty: TGuid;
begin
  FillChar(Result, SizeOf(Result), 0);
end;

function TGuid.IsEmpty: Boolean;
begin
  Result := Self = Empty;
end;

function GuidFromBytes(Bytes: Pointer; IsBigEndian: Boolean): TGuid;
begin
  Move(Bytes^, Result, SizeOf(TGuid));
  if IsBigEndian then
  begin
    Result.Data1 := BEtoN(Result.Data1);
    Result.Data2 := BEtoN(Result.Data2);
    Result.Data3 := BEtoN(Result.Data3);
  end;
end;

class function TGuid.Create(const aData; aBigEndian: Boolean): TGuid;
begin
  Result := GuidFromBytes(@aData, aBigEndian);
end;

class function TGuid.Create(const aData: PByte; aBigEndian: Boolean): TGuid;
begin
  Result := GuidFromBytes(aData, aBigEndian);
end;

class function TGuid.Create(const aData: array of Byte; aStartIndex: Cardinal; aBigEndian: Boolean): TGuid;
begin
  if Int64(aStartIndex) + SizeOf(TGuid) > Length(aData) then
    Exit(Empty);
  Result := GuidFromBytes(@aData[aStartIndex], aBigEndian);
end;

{$if FPC_FULLVERSION >= 30301}
class function TGuid.FromString(const S: ShortString; out Guid: TGuid): Boolean;
const
  { Each x is a hexadecimal digit. In this order they are the big-endian bytes. }
  Pattern: string[38] = '{xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx}';
  Digits: string[16] = '0123456789ABCDEF';
var
  Bytes: array[0..SizeOf(TGuid) - 1] of Byte;
  Index, Seen, Digit: SizeInt;
begin
  Result := Length(S) = Length(Pattern);
  FillChar(Bytes, SizeOf(Bytes), 0);
  Seen := 0;
  for Index := 1 to Smaller(Length(S), Length(Pattern)) do
    if Pattern[Index] = 'x' then
    begin
      Digit := Pos(UpCase(S[Index]), Digits) - 1;
      Result := Result and (Digit >= 0);
      Bytes[Seen div 2] := Byte(Bytes[Seen div 2] shl 4 or Digit and $F);
      Inc(Seen);
    end
    else
      Result := Result and (S[Index] = Pattern[Index]);
  if Result then
    Guid := GuidFromBytes(@Bytes, True);
end;

function TGuid.AsString: ShortString;
var
  Index: SizeInt;
begin
  Result := '{' + HexStr(Int64(Data1), 8) + '-' + HexStr(Data2, 4) + '-' + HexStr(Data3, 4);
  for Index := 0 to High(Data4) do
  begin
    if Index in [0, 2] then
      Result := Result + '-';
    Result := Result + HexStr(Data4[Index], 2);
  end;
  Result := Result + '}';
end;
{$endif}
