{ Reading and writing the value of a field or a property. }

generic function TReflectedMember.Load<T>(Instance: Pointer): T;
type
  PValue = ^T;
  TGetter = function: T of object;
  TIndexedGetter = function(AIndex: LongInt): T of object;
var
  Way: TMethod;
begin
  Require(IsReadable and (Instance <> nil));
  Way := Accessor(Instance, False);
  if Way.Code = nil then
    Result := PValue(Way.Data)^
  else if IsIndexed then
    Result := TIndexedGetter(Way)(Index)
  else
    Result := TGetter(Way)();
end;

generic procedure TReflectedMember.Store<T>(Instance: Pointer; const Value: T);
type
  PValue = ^T;
  TSetter = procedure(Given: T) of object;
  TConstSetter = procedure(const Given: T) of object;
  TReferenceSetter = procedure(constref Given: T) of object;
  TIndexedSetter = procedure(AIndex: LongInt; Given: T) of object;
  TIndexedConstSetter = procedure(AIndex: LongInt; const Given: T) of object;
  TIndexedReferenceSetter = procedure(AIndex: LongInt; constref Given: T) of object;
var
  Way: TMethod;
begin
  Require(IsWritable and (Instance <> nil));
  Way := Accessor(Instance, True);
  if Way.Code = nil then
    PValue(Way.Data)^ := Value
  else if IsIndexed then
    case SetterMode of
      0: TIndexedSetter(Way)(Index, Value);
      1: TIndexedConstSetter(Way)(Index, Value);
      2: TIndexedReferenceSetter(Way)(Index, Value);
    end
  else
    case SetterMode of
      0: TSetter(Way)(Value);
      1: TConstSetter(Way)(Value);
      2: TReferenceSetter(Way)(Value);
    end;
end;

generic function TReflectedMember.GetValue<T>(Instance: Pointer): T;
begin
  Require(ValueType = TypeInfo(T));
  Result := specialize Load<T>(Instance);
end;

generic procedure TReflectedMember.SetValue<T>(Instance: Pointer; const Value: T);
begin
  Require(ValueType = TypeInfo(T));
  specialize Store<T>(Instance, Value);
end;

{ What TypInfo's TTypeData has for the type's kind. }
function DataOf(Info: Pointer): Pointer;
begin
  Info := Info + 2 + PByte(Info)[1];
{$ifdef FPC_REQUIRES_PROPER_ALIGNMENT}
  Info := Align(Info, SizeOf(QWord)) {$ifdef VER3_3} + SizeOf(QWord) {$endif};
{$else}
  Info := Info {$ifdef VER3_3} + SizeOf(Pointer) {$endif};
{$endif}
  Result := Info;
end;

{ TypInfo's OrdType, FloatType or MaxLength. }
function VarietyOf(Info: Pointer): Byte;
begin
  Result := PByte(DataOf(Info))^;
end;

{$push}
{$ifndef FPC_REQUIRES_PROPER_ALIGNMENT}{$packrecords 1}{$endif}
type
  PSetData = ^TSetData;
  TSetData = record
    Variety: Byte;
    case Boolean of
      False: (Size: SizeInt);
      True: (Widest: QWord);
  end;

  PInterfaceData = ^TInterfaceData;
  TInterfaceData = record
    Parent: Pointer;
    Flags: Byte;
    Guid: TGuid;
  end;
{$pop}

type
  TOrdinalVariety = (SignedByte, UnsignedByte, SignedWord, UnsignedWord, SignedLong, UnsignedLong);
  TRealVariety = (SingleReal, DoubleReal, ExtendedReal, CompReal, CurrencyReal);

const
  OrdinalKinds = [tkInteger, tkInt64, tkQWord, tkChar, tkWChar, tkBool, tkEnumeration];

function FitsInteger(Info: Pointer): Boolean;
begin
  Result := (KindOf(Info) in OrdinalKinds) or (KindOf(Info) = tkSet) and (PSetData(DataOf(Info))^.Size in [1, 2, 4]);
end;

function TReflectedMember.GetInteger(Instance: Pointer): Int64;
begin
  Require(FitsInteger(ValueType));
  case VarietyOf(ValueType) of
    Ord(SignedByte): Result := specialize Load<ShortInt>(Instance);
    Ord(UnsignedByte): Result := specialize Load<Byte>(Instance);
    Ord(SignedWord): Result := specialize Load<SmallInt>(Instance);
    Ord(UnsignedWord): Result := specialize Load<Word>(Instance);
    Ord(SignedLong): Result := specialize Load<LongInt>(Instance);
    Ord(UnsignedLong): Result := specialize Load<LongWord>(Instance);
  else
    Result := specialize Load<Int64>(Instance);
  end;
end;

procedure TReflectedMember.SetInteger(Instance: Pointer; Value: Int64);
begin
  Require(FitsInteger(ValueType));
  case VarietyOf(ValueType) of
    Ord(SignedByte): specialize Store<ShortInt>(Instance, ShortInt(Value));
    Ord(UnsignedByte): specialize Store<Byte>(Instance, Byte(Value));
    Ord(SignedWord): specialize Store<SmallInt>(Instance, SmallInt(Value));
    Ord(UnsignedWord): specialize Store<Word>(Instance, Word(Value));
    Ord(SignedLong): specialize Store<LongInt>(Instance, LongInt(Value));
    Ord(UnsignedLong): specialize Store<LongWord>(Instance, LongWord(Value));
  else
    specialize Store<Int64>(Instance, Value);
  end;
end;

function TReflectedMember.GetReal(Instance: Pointer): Extended;
begin
  Require(Kind = tkFloat);
  case VarietyOf(ValueType) of
    Ord(SingleReal): Result := specialize Load<Single>(Instance);
    Ord(DoubleReal): Result := specialize Load<Double>(Instance);
    Ord(CompReal): Result := specialize Load<Comp>(Instance);
    Ord(CurrencyReal): Result := specialize Load<Currency>(Instance);
  else
    Result := specialize Load<Extended>(Instance);
  end;
end;

procedure TReflectedMember.SetReal(Instance: Pointer; Value: Extended);
begin
  Require(Kind = tkFloat);
  case VarietyOf(ValueType) of
    Ord(SingleReal): specialize Store<Single>(Instance, Value);
    Ord(DoubleReal): specialize Store<Double>(Instance, Value);
    Ord(CompReal): specialize Store<Comp>(Instance, Round(Value));
    Ord(CurrencyReal): specialize Store<Currency>(Instance, Value);
  else
    specialize Store<Extended>(Instance, Value);
  end;
end;

function TReflectedMember.GetString(Instance: Pointer): string;
begin
  Require(Kind in [tkSString, tkAString, tkWString, tkUString]);
  case Kind of
    tkSString: Result := specialize Load<ShortString>(Instance);
    tkAString: Result := specialize Load<RawByteString>(Instance);
    tkWString: Result := string(specialize Load<WideString>(Instance));
  else
    Result := string(specialize Load<UnicodeString>(Instance));
  end;
end;

procedure TReflectedMember.SetString(Instance: Pointer; const Value: string);
begin
  Require(Kind in [tkSString, tkAString, tkWString, tkUString]);
  case Kind of
    tkSString: specialize Store<ShortString>(Instance, Copy(Value, 1, VarietyOf(ValueType)));
    tkAString: specialize Store<string>(Instance, Value);
    tkWString: specialize Store<WideString>(Instance, WideString(Value));
  else
    specialize Store<UnicodeString>(Instance, UnicodeString(Value));
  end;
end;

function TReflectedMember.GetObject(Instance: Pointer): TObject;
begin
  Require(Kind = tkClass);
  Result := specialize Load<TObject>(Instance);
end;

procedure TReflectedMember.SetObject(Instance: Pointer; Value: TObject);
begin
  Require((Kind = tkClass) and ((Value = nil) or Value.InheritsFrom(PClass(DataOf(ValueType))^)));
  specialize Store<TObject>(Instance, Value);
end;

function TReflectedMember.GetInterface(Instance: Pointer): IInterface;
begin
  Require(Kind = tkInterface);
  Result := specialize Load<IInterface>(Instance);
end;

{ An interface without a GUID has one of zeros, which says nothing about the value. }
procedure TReflectedMember.SetInterface(Instance: Pointer; const Value: IInterface);
const
  NoGuid: TGuid = '{00000000-0000-0000-0000-000000000000}';
var
  Guid: TGuid;
  Found: IInterface = nil;
begin
  Require(Kind = tkInterface);
  Guid := PInterfaceData(DataOf(ValueType))^.Guid;
  if Value <> nil then
    Require((CompareByte(Guid, NoGuid, SizeOf(Guid)) <> 0) and (Value.QueryInterface(Guid, Found) = S_OK));
  specialize Store<IInterface>(Instance, Found);
end;
