{ The variant manager, and what compiled code asks of it besides the operators. }

const
  { Types whose value is all in the TVarData, so that they need no manager. }
  PlainVariantTypes = [varEmpty..varDate, varError, varBoolean, varShortInt..varQWord];

var
  InstalledVariantManager: TVariantManager;

procedure GetVariantManager(var Manager: TVariantManager);
begin
  Manager := InstalledVariantManager;
end;

procedure SetVariantManager(const Manager: TVariantManager);
begin
  InstalledVariantManager := Manager;
end;

function VariantManager: PVariantManager; inline;
const
  InvalidVariantOperationError = 221;
begin
  Result := @InstalledVariantManager;
  if not Assigned(Result^.VarOp) then
    FailWithCode(InvalidVariantOperationError);
end;

function IsPlainVariant(const Value: TVarData): Boolean; inline;
begin
  Result := Value.VType in PlainVariantTypes;
end;

procedure VariantInit(var Value: TVarData);
begin
  FillChar(Value, SizeOf(Value), 0);
end;

procedure VariantClear(var Value: TVarData);
begin
  if not IsPlainVariant(Value) and Assigned(VarClearProc) then
    VarClearProc(Value)
  else
    Value.VType := varEmpty;
end;

procedure VariantAddRef(var Value: TVarData);
begin
  if not IsPlainVariant(Value) and Assigned(VarAddRefProc) then
    VarAddRefProc(Value);
end;

procedure VariantCopy(var Dest: TVarData; const Source: TVarData);
begin
  if (IsPlainVariant(Dest) and IsPlainVariant(Source)) or not Assigned(VarCopyProc) then
    Dest := Source
  else
    VarCopyProc(Dest, Source);
end;

function Unassigned: Variant;
begin
  VariantClear(TVarData(Result));
end;

function Null: Variant;
begin
  VariantClear(TVarData(Result));
  TVarData(Result).VType := varNull;
end;

procedure VarCast(var Dest: Variant; const Source: Variant; NewType: LongInt);
begin
  VariantManager^.VarCast(Dest, Source, NewType);
end;

procedure VarArrayRedim(var Items: Variant; HighBound: SizeInt);
begin
  VariantManager^.VarArrayRedim(Items, HighBound);
end;

{ Items[Indices], read and written. }
function VariantElement(const Items: Variant; const Indices: array of LongInt): Variant; compilerproc;
begin
  Result := VariantManager^.VarArrayGet(Items, Length(Indices), @Indices[0]);
end;

procedure VariantSetElement(var Items: Variant; const Value: Variant;
  const Indices: array of LongInt); compilerproc;
begin
  VariantManager^.VarArrayPut(Items, Value, Length(Indices), @Indices[0]);
end;

function VarArrayGet(const Items: Variant; const Indices: array of LongInt): Variant;
begin
  Result := VariantElement(Items, Indices);
end;

procedure VarArrayPut(var Items: Variant; const Value: Variant; const Indices: array of LongInt);
begin
  VariantSetElement(Items, Value, Indices);
end;

{ A late-bound call. Dest is nil when no result is wanted. }
procedure VariantInvoke(Dest: PVarData; var Source: TVarData; Call: PCallDesc;
  Arguments: Pointer); compilerproc;
begin
  VariantManager^.DispInvoke(Dest, Source, Call, Arguments);
end;

procedure DispatchById(Dest, Instance: Pointer; Call: PDispDesc; Arguments: Pointer); compilerproc;
type
  THandler = procedure(Dest, Instance: Pointer; Call: PDispDesc; Arguments: Pointer);
begin
  THandler(DispCallByIDProc)(Dest, Instance, Call, Arguments);
end;

function VariantFromDynArray(Source, ArrayType: Pointer): Variant; compilerproc;
begin
  VariantManager^.VarFromDynArray(Result, Source, ArrayType);
end;

{ Dest is a dynamic array variable of ArrayType. }
procedure DynArrayFromVariant(var Dest; const Source: Variant; ArrayType: Pointer); compilerproc;
begin
  DynArrayClear(Pointer(Dest), ArrayType);
  VariantManager^.VarToDynArray(Pointer(Dest), Source, ArrayType);
end;

function VariantFromInterface(const Source: IInterface): Variant; compilerproc;
begin
  VariantManager^.VarFromIntf(Result, Source);
end;

function InterfaceFromVariant(const Source: Variant): IInterface; compilerproc;
begin
  VariantManager^.VarToIntf(Result, Source);
end;

function VariantFromDispatch(const Source: IDispatch): Variant; compilerproc;
begin
  VariantManager^.VarFromDisp(Result, Source);
end;

function DispatchFromVariant(const Source: Variant): IDispatch; compilerproc;
begin
  VariantManager^.VarToDisp(Result, Source);
end;

procedure WriteVariant(var F: Text; const Value: Variant; Width: SizeInt); compilerproc;
begin
  if not TextAllows(TextRec(F), fmOutput) then
    Exit;
  if Width <= 0 then
    VariantManager^.Write0Variant(F, Value)
  else
    VariantManager^.WriteVariant(F, Value, Width);
end;
