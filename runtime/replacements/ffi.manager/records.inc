{ What a record is made of, as far as the rules for passing one care. }

const
  { No larger record travels in registers. }
  LargestClassified = {$if defined(CPUAARCH64) or defined(CPUARM)}32{$else}16{$endif};
  OrdinalSizes: array[TOrdType] of Byte = (1, 1, 2, 2, 4, 4, 8, 8);
  RealSizes: array[TFloatType] of Byte = (4, 8, SizeOf(Extended), 8, 8);

type
  TByteUse = (Padding, InInteger, InSingle, InDouble, InExtended);

  TShape = record
    Size, Align: SizeInt;
    Bytes: array[0..LargestClassified - 1] of TByteUse;
    IsMisaligned: Boolean;
    { It holds a short string, an object or a large set, which C has no class for. }
    HasForeignPart: Boolean;
    procedure AddScalar(Offset, Count: SizeInt; Use: TByteUse);
    procedure Add(Info: PTypeInfo; Offset: SizeInt);
    function Holds(Use: TByteUse; First, Count: SizeInt): Boolean;
    function IsOneExtended: Boolean;
    function IsHomogeneous: Boolean;
  end;

function SizeOfType(Info: PTypeInfo): SizeInt;
begin
  with GetTypeData(Info)^ do
    case Info^.Kind of
      tkInteger, tkInt64, tkQWord, tkChar, tkWChar, tkBool, tkEnumeration: Result := OrdinalSizes[OrdType];
      tkFloat: Result := RealSizes[FloatType];
      tkSet: Result := SetSize;
      tkSString: Result := MaxLength + 1;
      tkArray: Result := ArrayData.Size;
      tkRecord, tkObject: Result := RecSize;
      tkMethod: Result := SizeOf(TMethod);
      tkVariant: Result := SizeOf(Variant);
    else
      Result := SizeOf(Pointer);
    end;
end;

function FirstField(AfterCount: Pointer): Pointer;
begin
  Result := {$ifdef FPC_REQUIRES_PROPER_ALIGNMENT}Align(AfterCount, SizeOf(Pointer)){$else}AfterCount{$endif};
end;

function IsLargeSet(Info: PTypeInfo): Boolean;
begin
  Result := (Info^.Kind = tkSet) and (SizeOfType(Info) > 4);
end;

function ShapeOf(Info: PTypeInfo): TShape;
begin
  Result := Default(TShape);
  Result.Size := SizeOfType(Info);
  Result.Align := SizeOf(Pointer);
  Result.Add(Info, 0);
end;

{ Where the variants of a record disagree, the bytes count as an integer's. }
procedure TShape.AddScalar(Offset, Count: SizeInt; Use: TByteUse);
var
  Index: SizeInt;
begin
  if (Count in [2, 4, 8]) and (Offset mod Count <> 0) then
    IsMisaligned := True;
{$ifdef CPUX86_64}
  if (Use = InExtended) and (Offset mod 16 = 0) and (Size mod 16 = 0) then
    Align := 16;
{$endif}
{$ifdef CPUARM}
  if (Count = 8) and (Offset mod 8 = 0) and (Size mod 8 = 0) then
    Align := 8;
{$endif}
  for Index := Offset to Offset + Count - 1 do
    if Index >= LargestClassified then
      Break
    else if (Bytes[Index] = Padding) or (Use = InInteger) then
      Bytes[Index] := Use;
end;

procedure TShape.Add(Info: PTypeInfo; Offset: SizeInt);
const
  RealUses: array[TFloatType] of TByteUse = (InSingle, InDouble, InExtended, InInteger, InInteger);
var
  Data: PTypeData;
  Index: SizeInt;
begin
  Data := GetTypeData(Info);
  HasForeignPart := HasForeignPart or (Info^.Kind in [tkSString, tkObject]) or IsLargeSet(Info);
  case Info^.Kind of
    tkRecord, tkObject:
      for Index := 0 to Data^.TotalFieldCount - 1 do
        with PManagedField(FirstField(PByte(@Data^.TotalFieldCount) + SizeOf(LongInt)))[Index] do
          Add(TypeRef, Offset + FldOffset);
    tkArray:
      for Index := 0 to Data^.ArrayData.ElCount - 1 do
        if Index < LargestClassified then
          Add(Data^.ArrayData.ElType, Offset + Index * SizeOfType(Data^.ArrayData.ElType));
    tkFloat:
      AddScalar(Offset, SizeOfType(Info), RealUses[Data^.FloatType]);
    tkSString:
      for Index := 0 to Data^.MaxLength do
        AddScalar(Offset + Index, 1, InInteger);
    tkMethod, tkVariant:
      for Index := 0 to SizeOfType(Info) div SizeOf(Pointer) - 1 do
        AddScalar(Offset + Index * SizeOf(Pointer), SizeOf(Pointer), InInteger);
  else
    AddScalar(Offset, SizeOfType(Info), InInteger);
  end;
end;

function TShape.Holds(Use: TByteUse; First, Count: SizeInt): Boolean;
var
  Index: SizeInt;
begin
  for Index := First to First + Count - 1 do
    if (Index < LargestClassified) and (Bytes[Index] = Use) then
      Exit(True);
  Result := False;
end;

function TShape.IsOneExtended: Boolean;
begin
  Result := (Size <= LargestClassified) and (Bytes[0] = InExtended) and not Holds(InInteger, 0, Size);
end;

{ Whether it is up to four reals of one kind. }
function TShape.IsHomogeneous: Boolean;
var
  Index: SizeInt;
begin
  Result := (Bytes[0] = InSingle) and (Size <= 16) or (Bytes[0] = InDouble) and (Size <= LargestClassified);
  if Result then
    for Index := 1 to Size - 1 do
      Result := Result and (Bytes[Index] = Bytes[0]);
end;
