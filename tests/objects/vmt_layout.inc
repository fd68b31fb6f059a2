type
{$M+}
  TBase = class(TInterfacedObject)
  private
    FName: string;
    procedure Numbered(var Message); message 1;
    procedure Named(var Message); message 'a';
  published
    Child: TBase;
    procedure Extra; virtual;
  end;

procedure TBase.Numbered(var Message); begin end;
procedure TBase.Named(var Message); begin end;
procedure TBase.Extra; begin end;

var
  Vmt: PVmt;
  Allocator: function: TObject of object;

function WordAt(Offset: SizeInt): Pointer;
begin
  Result := PPointer(Pointer(Vmt) + Offset)^;
end;

procedure Check(const Name: string; Offset: SizeInt; const Field; Expected: Pointer);
begin
  if Pointer(Vmt) + Offset <> @Field then
    WriteLn(Name, ': the constant and the field differ');
  if WordAt(Offset) <> Expected then
    WriteLn(Name, ': the compiler put something else there');
end;

procedure CheckTable(const Name: string; Offset: SizeInt; const Field; FirstCount: Word);
begin
  Check(Name, Offset, Field, Pointer(Field));
  WriteLn(Name, ' ', PWord(Field)^ = FirstCount);
end;

begin
  Vmt := PVmt(TBase);
  Allocator := @TInterfacedObject.NewInstance;
  Check('size', vmtInstanceSize, Vmt^.vInstanceSize, Pointer(-Vmt^.vInstanceSize2));
  Check('parent', vmtParent, Vmt^.vParentRef, Vmt^.vParentRef);
  WriteLn(TClass(Vmt^.vParent).ClassName, ' ', PShortString(WordAt(vmtClassName))^);
  Check('type', vmtTypeInfo, Vmt^.vTypeInfo, TypeInfo(TBase));
  Check('auto', vmtAutoTable, Vmt^.vAutoTable, Vmt^.vAutoTable);
  CheckTable('numbered messages', vmtDynamicTable, Vmt^.vDynamicTable, 1);
  CheckTable('named messages', vmtMsgStrPtr, Vmt^.vMsgStrPtr, 1);
  CheckTable('methods', vmtMethodTable, Vmt^.vMethodTable, 1);
  CheckTable('fields', vmtFieldTable, Vmt^.vFieldTable, 1);
  CheckTable('interfaces', vmtIntfTable, Vmt^.vIntfTable, 0);
  CheckTable('managed fields', vmtInitTable, Vmt^.vInitTable, Ord(tkClass) + Length('TBase') shl 8);
  Check('Destroy', vmtDestroy, Vmt^.vDestroy, @TInterfacedObject.Destroy);
  Check('NewInstance', vmtNewInstance, Vmt^.vNewInstance, TMethod(Allocator).Code);
  Check('FreeInstance', vmtFreeInstance, Vmt^.vFreeInstance, @TObject.FreeInstance);
  Check('AfterConstruction', vmtAfterConstruction, Vmt^.vAfterConstruction, @TInterfacedObject.AfterConstruction);
  Check('BeforeDestruction', vmtBeforeDestruction, Vmt^.vBeforeDestruction, @TInterfacedObject.BeforeDestruction);
{$if declared(vmtEquals)}
  Check('SafeCallException', vmtSafeCallException, Vmt^.vSafeCallException, @TObject.SafeCallException);
  Check('DefaultHandler', vmtDefaultHandler, Vmt^.vDefaultHandler, @TObject.DefaultHandler);
  Check('DefaultHandlerStr', vmtDefaultHandlerStr, Vmt^.vDefaultHandlerStr, @TObject.DefaultHandlerStr);
  Check('Dispatch', vmtDispatch, Vmt^.vDispatch, @TObject.Dispatch);
  Check('DispatchStr', vmtDispatchStr, Vmt^.vDispatchStr, @TObject.DispatchStr);
  Check('Equals', vmtEquals, Vmt^.vEquals, @TObject.Equals);
  Check('GetHashCode', vmtGetHashCode, Vmt^.vGetHashCode, @TObject.GetHashCode);
  Check('ToString', vmtToString, Vmt^.vToString, @TObject.ToString);
{$endif}
  WriteLn('root slots: ', (SizeOf(TVmt) - vmtMethodStart) div SizeOf(Pointer));
  WriteLn(WordAt(SizeOf(TVmt)) = Pointer(@TBase.Extra), ' ', WordAt(SizeOf(TVmt) + SizeOf(Pointer)) = nil);
end.
