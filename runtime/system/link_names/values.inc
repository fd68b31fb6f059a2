{ The heap, and the lifetimes and types of values. }

{ ---- Memory ---- }

function FpcGetMem(Size: PtrUInt): Pointer;
  [public, alias: 'FPC_GETMEM', alias: 'fpc_getmem', alias: 'SYSTEM_$$_GETMEM$QWORD$$POINTER'];
begin
  Result := HeapAllocate(Size);
end;

function FpcFreeMem(P: Pointer): PtrUInt;
  [public, alias: 'FPC_FREEMEM', alias: 'fpc_freemem', alias: 'SYSTEM_$$_FREEMEM$POINTER$$QWORD'];
begin
  Result := FreeMem(P);
end;

procedure FpcMove(const Source; var Dest; Count: SizeInt); [public, alias: 'FPC_MOVE'];
begin
  Move(Source, Dest, Count);
end;

procedure FpcFillMem(out Dest; Count: SizeUInt; Value: Byte); [public, alias: 'fpc_fillmem'];
begin
  FillChar(Dest, Count, Value);
end;

procedure FpcZeroMem(P: Pointer; Count: SizeUInt); [public, alias: 'fpc_zeromem'];
begin
  FillChar(P^, Count, 0);
end;

{ ---- Any managed type ---- }

procedure FpcInitializeArray(P, Info: Pointer; Count: SizeInt);
  [public, alias: 'FPC_INITIALIZE_ARRAY', alias: 'fpc_initialize_array'];
begin
  InitializeArray(P, Info, Count);
end;

procedure FpcFinalizeArray(P, Info: Pointer; Count: SizeInt);
  [public, alias: 'FPC_FINALIZE_ARRAY', alias: 'fpc_finalize_array', alias: 'FPC_DECREF_ARRAY'];
begin
  FinalizeArray(P, Info, Count);
end;

procedure FpcAddRefArray(P, Info: Pointer; Count: SizeInt);
  [public, alias: 'FPC_ADDREF_ARRAY', alias: 'fpc_addref_array'];
begin
  RetainArray(P, Info, Count);
end;

procedure FpcCopyProc(Source, Dest, Info: Pointer); [public, alias: 'fpc_copy_proc'];
begin
  ValueAssign(Dest, Source, Info);
end;

{ ---- Dynamic arrays ---- }

procedure FpcDynArrayAssign(var Dest: Pointer; Source, Info: Pointer);
  [public, alias: 'FPC_DYNARRAY_ASSIGN', alias: 'fpc_dynarray_assign'];
begin
  DynArrayAssign(Dest, Source, Info);
end;

function FpcDynArrayLength(A: Pointer): SizeInt; [public, alias: 'FPC_DYNARRAY_LENGTH', alias: 'fpc_dynarray_length'];
begin
  Result := DynArraySize(A);
end;

function FpcDynArrayHigh(A: Pointer): SizeInt; [public, alias: 'FPC_DYNARRAY_HIGH', alias: 'fpc_dynarray_high'];
begin
  Result := DynArraySize(A) - 1;
end;

procedure FpcDynArrayRangeCheck(A: Pointer; Index: SizeInt);
  [public, alias: 'FPC_DYNARRAY_RANGECHECK', alias: 'fpc_dynarray_rangecheck'];
begin
  DynArrayCheckIndex(A, Index);
end;

procedure FpcDynArraySetLength(var A: Pointer; Info: Pointer; Dimensions: SizeInt; Lengths: PSizeInt);
  [public, alias: 'fpc_dynarray_setlength'];
begin
  DynArraySetLength(A, Info, Dimensions, Lengths);
end;

function FpcDynArrayCopy(Source, Info: Pointer; Index, Count: SizeInt): TBoundArray;
  [public, alias: 'fpc_dynarray_copy', alias: 'FPC_DYNARR_COPY'];
begin
  DynArrayCopy(Pointer(Result), Source, Info, Index, Count);
end;

procedure FpcDynArrayInsert(var A: Pointer; Index: SizeInt; Items: Pointer; Count: SizeInt; Info: Pointer);
  [public, alias: 'fpc_dynarray_insert'];
begin
  DynArrayInsert(A, Info, Index, Items, Count);
end;

procedure FpcDynArrayDelete(var A: Pointer; Index, Count: SizeInt; Info: Pointer);
  [public, alias: 'fpc_dynarray_delete'];
begin
  DynArrayDelete(A, Info, Index, Count);
end;

procedure FpcDynArrayConcatMulti(var Dest: Pointer; Info: Pointer; const Parts: array of Pointer);
  [public, alias: 'fpc_dynarray_concat_multi'];
begin
  DynArrayConcat(Dest, Info, @Parts[0], Length(Parts));
end;

procedure FpcDynArrayConcat(var Dest: Pointer; Info, Left, Right: Pointer); [public, alias: 'fpc_dynarray_concat'];
begin
  FpcDynArrayConcatMulti(Dest, Info, [Left, Right]);
end;

{ ---- Classes and interfaces ---- }

procedure FpcIntfIncrRef(Value: Pointer); [public, alias: 'FPC_INTF_INCR_REF', alias: 'fpc_intf_incr_ref'];
begin
  InterfaceRetain(Value);
end;

procedure FpcIntfDecrRef(var Value: Pointer); [public, alias: 'FPC_INTF_DECR_REF', alias: 'fpc_intf_decr_ref'];
begin
  InterfaceClear(Value);
end;

procedure FpcIntfAssign(var Dest: Pointer; Source: Pointer);
  [public, alias: 'FPC_INTF_ASSIGN', alias: 'fpc_intf_assign'];
begin
  InterfaceAssign(Dest, Source);
end;

function FpcDoIs(Kind: TClass; Instance: TObject): Boolean; [public, alias: 'FPC_DO_IS', alias: 'fpc_do_is'];
begin
  Result := ObjectIs(Instance, Kind);
end;

function FpcDoAs(Kind: TClass; Instance: TObject): TObject; [public, alias: 'FPC_DO_AS', alias: 'fpc_do_as'];
begin
  Result := ObjectAs(Instance, Kind);
end;

function FpcIntfIs(const Source: IInterface; const IID: TGuid): Boolean;
  [public, alias: 'FPC_INTF_IS', alias: 'fpc_intf_is'];
begin
  Result := InterfaceSupports(Source, IID);
end;

function FpcIntfAs(const Source: IInterface; const IID: TGuid): IInterface;
  [public, alias: 'FPC_INTF_AS', alias: 'fpc_intf_as'];
begin
  Result := InterfaceAsInterface(Source, IID);
end;

function FpcIntfIsClass(const Source: IInterface; Kind: TClass): Boolean;
  [public, alias: 'FPC_INTF_IS_CLASS', alias: 'fpc_intf_is_class'];
begin
  Result := InterfaceIs(Source, Kind);
end;

function FpcIntfAsClass(const Source: IInterface; Kind: TClass): TObject;
  [public, alias: 'FPC_INTF_AS_CLASS', alias: 'fpc_intf_as_class'];
begin
  Result := InterfaceAsObject(Source, Kind);
end;

function FpcClassIsIntf(Instance: TObject; const IID: TGuid): Boolean;
  [public, alias: 'FPC_CLASS_IS_INTF', alias: 'fpc_class_is_intf'];
begin
  Result := ObjectSupports(Instance, IID);
end;

function FpcClassAsIntf(Instance: TObject; const IID: TGuid): IInterface;
  [public, alias: 'FPC_CLASS_AS_INTF', alias: 'fpc_class_as_intf'];
begin
  Result := ObjectAsInterface(Instance, IID);
end;

function FpcClassIsCorbaIntf(Instance: TObject; const Name: ShortString): Boolean;
  [public, alias: 'FPC_CLASS_IS_CORBAINTF', alias: 'fpc_class_is_corbaintf'];
begin
  Result := ObjectSupportsCorba(Instance, Name);
end;

function FpcClassAsCorbaIntf(Instance: TObject; const Name: ShortString): Pointer;
  [public, alias: 'FPC_CLASS_AS_CORBAINTF', alias: 'fpc_class_as_corbaintf'];
begin
  Result := ObjectAsCorba(Instance, Name);
end;

{ ---- Variants ---- }

procedure FpcVariantClear(var Value: TVarData); [public, alias: 'FPC_VARIANT_CLEAR', alias: 'fpc_variant_clear'];
begin
  VariantClear(Value);
end;

procedure FpcVariantAddRef(var Value: TVarData); [public, alias: 'FPC_VARIANT_ADDREF'];
begin
  VariantAddRef(Value);
end;

procedure FpcVariantCopy(var Dest: TVarData; const Source: TVarData);
  [public, alias: 'FPC_VARIANT_COPY', alias: 'fpc_variant_copy'];
begin
  VariantCopy(Dest, Source);
end;

procedure FpcVariantCopyOverwrite(constref Source: TVarData; var Dest: TVarData);
  [public, alias: 'FPC_VARIANT_COPY_OVERWRITE', alias: 'fpc_variant_copy_overwrite'];
begin
  VariantInit(Dest);
  VariantCopy(Dest, Source);
end;

procedure FpcVarArrayGet(var Dest: Variant; const Items: Variant; Indices: PLongInt; Count: SizeInt);
  [public, alias: 'fpc_vararray_get'];
begin
  Dest := VariantManager^.VarArrayGet(Items, Count, Indices);
end;

procedure FpcVarArrayPut(var Items: Variant; const Value: Variant; Indices: PLongInt; Count: SizeInt);
  [public, alias: 'fpc_vararray_put'];
begin
  VariantManager^.VarArrayPut(Items, Value, Count, Indices);
end;

procedure FpcDispInvokeVariant(Dest: PVarData; var Source: TVarData; Call: PCallDesc; Arguments: Pointer);
  [public, alias: 'fpc_dispinvoke_variant'];
begin
  VariantInvoke(Dest, Source, Call, Arguments);
end;

function FpcDynArrayToVariant(Source, Info: Pointer): Variant; [public, alias: 'fpc_dynarray_to_variant'];
begin
  Result := VariantFromDynArray(Source, Info);
end;

function FpcVariantToDynArray(const Source: Variant; Info: Pointer): TBoundArray;
  [public, alias: 'fpc_variant_to_dynarray'];
begin
  DynArrayFromVariant(Result, Source, Info);
end;

function FpcInterfaceToVariant(const Source: IInterface): Variant; [public, alias: 'fpc_interface_to_variant'];
begin
  Result := VariantFromInterface(Source);
end;

function FpcVariantToInterface(const Source: Variant): IInterface; [public, alias: 'fpc_variant_to_interface'];
begin
  Result := InterfaceFromVariant(Source);
end;

{ ---- Failures ---- }

procedure FpcOverflow; [public, alias: 'FPC_OVERFLOW', alias: 'fpc_overflow'];
begin
  FailOverflowCheck;
end;

procedure FpcDivByZero; [public, alias: 'FPC_DIVBYZERO', alias: 'fpc_divbyzero'];
begin
  FailDivisionByZero;
end;

procedure FpcObjectError; [public, alias: 'fpc_objecterror'];
begin
  FailObjectCheck;
end;

procedure FpcInvalidPointer; [public, alias: 'FPC_INVALIDPOINTER'];
begin
  FailWithCode(204);
end;

procedure FpcIoCheck; [public, alias: 'FPC_IOCHECK', alias: 'fpc_iocheck'];
begin
  CheckIo;
end;

procedure FpcDoExit; [public, alias: 'FPC_DO_EXIT', alias: 'fpc_do_exit'];
begin
  EndProgram;
end;
