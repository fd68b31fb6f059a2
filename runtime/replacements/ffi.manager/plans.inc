{ A signature as libffi takes it. The order is Self, a result's address, and the arguments. }

const
  { Spare bytes after what libffi reads or writes. Its records have grown since the `ffi` unit's. }
  Slack = 64;

type
  TSlot = record
    { Its place in the list that Rtti gave; -1 for a result's address that is not listed. }
    Parameter: SizeInt;
    Flags: TParamFlags;
    IsAddress: Boolean;
  end;

  TStructure = record
    Own: ffi_type;
    Elements: array[0..LargestClassified] of pffi_type;
  end;

  TPlan = record
    Description: ffi_cif;
    Spare: array[1..Slack] of Byte;
    Slots: array of TSlot;
    Types: array of pffi_type;
    { One for each slot, and one for the result. }
    Structures: array of TStructure;
    { Zero unless the result is returned as a value. }
    ResultSize: SizeInt;
    { Where Rtti lists the address of a result that libffi passes; otherwise -1. }
    ResultParameter: SizeInt;
    { On x86, a Comp or a Currency returns as a real. }
    ReturnsCount: Boolean;
    procedure Make(Convention: TCallConv; const Parameters: array of TFunctionCallParameterInfo;
      ResultType: PTypeInfo; Flags: TFunctionCallFlags);
    procedure AddSlot(Parameter: SizeInt; const Info: TFunctionCallParameterInfo; Convention: TCallConv);
    function Outcome(Info: PTypeInfo): pffi_type;
    procedure Widen(Value: Pointer);
  end;

const
  OneByte: ffi_type = (size: 1; alignment: 1; _type: _FFI_TYPE_UINT8; elements: nil);
  OnlyOneByte: array[0..1] of pffi_type = (@OneByte, nil);
  { As an element, it keeps the whole out of the registers for reals, and on x86-64 out of all. }
  Oversized: ffi_type = (size: 1024; alignment: 1; _type: _FFI_TYPE_STRUCT; elements: @OnlyOneByte);

function IntegerType(Size: SizeInt; IsSigned: Boolean): pffi_type;
begin
  case Size of
    1: if IsSigned then Result := @ffi_type_sint8 else Result := @ffi_type_uint8;
    2: if IsSigned then Result := @ffi_type_sint16 else Result := @ffi_type_uint16;
    8: Result := @ffi_type_sint64;
  else
    if IsSigned then Result := @ffi_type_sint32 else Result := @ffi_type_uint32;
  end;
end;

{ The size is given outright. The elements only say which registers to use. }
procedure Describe(out Structure: TStructure; const Shape: TShape);
var
  Offset, Count: SizeInt;
begin
  Structure := Default(TStructure);
  Structure.Own.size := Shape.Size;
  Structure.Own.alignment := Shape.Align;
  Structure.Own._type := _FFI_TYPE_STRUCT;
  Structure.Own.elements := @Structure.Elements;
  Structure.Elements[0] := @Oversized;
  if IsInMemory(Shape) or Shape.IsOneExtended then
    Exit;
  Offset := 0;
  Count := 0;
  while Offset < Shape.Size do
  begin
    if not TravelsAsReal(Shape, Offset) then
      Structure.Elements[Count] := @ffi_type_uint8
    else if Shape.Bytes[Offset] = InDouble then
      Structure.Elements[Count] := @ffi_type_double
    else
      Structure.Elements[Count] := @ffi_type_float;
    Inc(Offset, Structure.Elements[Count]^.size);
    Inc(Count);
  end;
end;

function ValueType(Info: PTypeInfo; out Structure: TStructure): pffi_type;
begin
  with GetTypeData(Info)^ do
    case Info^.Kind of
      tkInteger, tkInt64, tkQWord, tkChar, tkWChar, tkBool, tkEnumeration:
        Result := IntegerType(SizeOfType(Info), not Odd(Ord(OrdType)));
      tkSet:
        Result := IntegerType(SetSize, False);
      tkFloat:
        case FloatType of
          ftSingle: Result := @ffi_type_float;
          ftDouble: Result := @ffi_type_double;
          ftExtended: Result := @ffi_type_longdouble;
        else
          Result := @ffi_type_sint64;
        end;
      tkRecord, tkMethod:
        begin
          Describe(Structure, ShapeOf(Info));
          Result := @Structure.Own;
        end;
    else
      Result := @ffi_type_pointer;
    end;
end;

function IsAlwaysByAddress(Info: PTypeInfo): Boolean;
begin
  Result := (Info^.Kind in [tkUnknown, tkSString, tkArray, tkObject, tkVariant, tkFile]) or IsLargeSet(Info);
end;

function IsPassedByAddress(const Info: TFunctionCallParameterInfo; Convention: TCallConv): Boolean;
begin
  with Info do
    Result := (ParamType = nil) or (ParamFlags * [pfVar, pfOut, pfConstRef, pfArray] <> []) or
      IsAlwaysByAddress(ParamType) or
      (pfConst in ParamFlags) and (ParamType^.Kind = tkRecord) and (Convention <> ccCdecl) and
      IsLentAsConstant(ShapeOf(ParamType));
end;

function IsReturnedInMemory(Info: PTypeInfo): Boolean;
begin
  Result := IsAlwaysByAddress(Info) or (Info^.Kind in [tkRecord, tkMethod]) and IsInMemory(ShapeOf(Info));
end;

{ Whether the result's address is an ordinary argument. Where C would place it, libffi does. }
function IsReturnedByAddress(Info: PTypeInfo; Convention: TCallConv; HasSelf: Boolean): Boolean;
begin
  Result := IsManaged(Info) or
    IsReturnedInMemory(Info) and ((Convention <> ccCdecl) or HasSelf and not HasResultRegister);
end;

procedure TPlan.AddSlot(Parameter: SizeInt; const Info: TFunctionCallParameterInfo; Convention: TCallConv);
var
  Slot: TSlot;
begin
  Slot.Parameter := Parameter;
  Slot.Flags := Info.ParamFlags;
  Slot.IsAddress := IsPassedByAddress(Info, Convention);
  if Slot.IsAddress then
    Types[Length(Slots)] := @ffi_type_pointer
  else
    Types[Length(Slots)] := ValueType(Info.ParamType, Structures[Length(Slots)]);
  Insert(Slot, Slots, Length(Slots));
end;

function TPlan.Outcome(Info: PTypeInfo): pffi_type;
var
  Shape: TShape;
begin
  ResultSize := SizeOfType(Info);
  if IsReturnedInMemory(Info) then
  begin
    Shape := Default(TShape);
    Shape.Size := ResultSize + LargestClassified;
    Shape.Align := SizeOf(Pointer);
    Describe(Structures[High(Structures)], Shape);
    Exit(@Structures[High(Structures)].Own);
  end;
  Result := ValueType(Info, Structures[High(Structures)]);
  ReturnsCount := HasX87 and (Info^.Kind = tkFloat) and (GetTypeData(Info)^.FloatType in [ftComp, ftCurr]);
  if ReturnsCount or (Info^.Kind = tkRecord) and ShapeOf(Info).IsOneExtended then
    Result := @ffi_type_longdouble;
end;

procedure TPlan.Make(Convention: TCallConv; const Parameters: array of TFunctionCallParameterInfo;
  ResultType: PTypeInfo; Flags: TFunctionCallFlags);
const
  ResultAddress: TFunctionCallParameterInfo =
    (ParamType: nil; ParamFlags: [pfVar, pfHidden, pfResult]; ParaLocs: nil);
var
  First, Index: SizeInt;
  Returned: pffi_type;
begin
  First := Ord(not (fcfStatic in Flags));
  if First > Length(Parameters) then
    raise EInvocationError.Create(SErrMissingSelfParam);
  Self := Default(TPlan);
  ResultParameter := -1;
  SetLength(Types, Length(Parameters) + 1);
  SetLength(Structures, Length(Parameters) + 2);
  if First > 0 then
    AddSlot(0, Parameters[0], Convention);
  Returned := @ffi_type_void;
  if (ResultType <> nil) and IsReturnedByAddress(ResultType, Convention, First > 0) then
    AddSlot(-1, ResultAddress, Convention)
  else if ResultType <> nil then
    Returned := Outcome(ResultType);
  for Index := First to High(Parameters) do
    with Parameters[Index] do
      if (pfResult in ParamFlags) and not IsReturnedByAddress(ParamType, Convention, First > 0) then
      begin
        ResultParameter := Index;
        Returned := Outcome(ParamType);
      end
      else
        AddSlot(Index, Parameters[Index], Convention);
  if ffi_prep_cif(@Description, AbiOf(Convention), Length(Slots), Returned, Pointer(Types)) <> FFI_OK then
    raise EInvocationError.Create(SErrInvokeFailed);
end;

{ Turns a handler's result into what libffi returns: a whole register, or a real. }
procedure TPlan.Widen(Value: Pointer);
begin
  if ReturnsCount then
    PExtended(Value)^ := PInt64(Value)^;
  case Description.rtype^._type of
    _FFI_TYPE_SINT8: PPtrInt(Value)^ := PShortInt(Value)^;
    _FFI_TYPE_UINT8: PPtrInt(Value)^ := PByte(Value)^;
    _FFI_TYPE_SINT16: PPtrInt(Value)^ := PSmallInt(Value)^;
    _FFI_TYPE_UINT16: PPtrInt(Value)^ := PWord(Value)^;
    _FFI_TYPE_SINT32: PPtrInt(Value)^ := PLongInt(Value)^;
    _FFI_TYPE_UINT32: PPtrUInt(Value)^ := PLongWord(Value)^;
  end;
end;
