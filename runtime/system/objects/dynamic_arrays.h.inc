{ A dynamic array is nil when empty. Otherwise it points just past a
  TDynArrayHeader, at its elements.

  Info describes the array's type, not its elements'. Every source is borrowed.
  A Dest holds an array or nil, is released after the new value is stored, and
  may be the same variable as any source. Indices start at 0. }

type
  TDynArrayIndex = SizeInt;
  PDynArrayIndex = ^TDynArrayIndex;

  PDynArrayTypeInfo = ^TDynArrayTypeInfo;
  PPDynArrayTypeInfo = ^PDynArrayTypeInfo;
  TDynArrayTypeInfo = packed record
    Kind: TTypeKind;
    NameLen: Byte; { the name's characters come between this and the rest }
    EleSize: SizeInt;
    EleType: PPDynArrayTypeInfo;
    VarType: LongInt;
  end;

  PDynArrayHeader = ^TDynArrayHeader;
  TDynArrayHeader = record
    References: SizeInt; { -1 for a constant }
    High: SizeInt;
  end;

procedure DynArraySetLength(var A: Pointer; Info: Pointer; DimCnt: SizeInt; LengthVec: PSizeInt);
{ Stores nil, then releases. }
procedure DynArrayClear(var A: Pointer; Info: Pointer);
function DynArraySize(A: Pointer): TDynArrayIndex;
function DynArrayDim(Info: Pointer): Integer;
function DynArrayBounds(A: Pointer; Info: Pointer): TBoundArray;
function IsDynArrayRectangular(A: Pointer; Info: Pointer): Boolean;
function DynArrayIndex(A: Pointer; const Indices: array of SizeInt; Info: Pointer): Pointer;

procedure DynArrayRetain(A: Pointer); compilerproc;
procedure DynArrayRelease(A, Info: Pointer); compilerproc;
procedure DynArrayAssign(var Dest: Pointer; Source, Info: Pointer);
  {$if FPC_FULLVERSION < 30301} compilerproc; {$endif}
(* For A[Index] under {$R+}. *)
procedure DynArrayCheckIndex(A: Pointer; Index: SizeInt); compilerproc;
{ SetLength with one length. It also makes A unique. }
procedure DynArrayResize(var A: Pointer; Info: Pointer; NewLength: SizeInt); compilerproc;
{ A new array of copies of the Count elements at Items. }
procedure DynArrayFromItems(var Dest: Pointer; Info, Items: Pointer; Count: SizeInt); compilerproc;
{ Copy(Source) is Index 0 and Count High(SizeInt). }
procedure DynArrayCopy(var Dest: Pointer; Source, Info: Pointer; Index, Count: SizeInt); compilerproc;
{ Inserts copies of the Count elements at Items, which may lie in A. }
procedure DynArrayInsert(var A: Pointer; Info: Pointer; Index: SizeInt; Items: Pointer; Count: SizeInt); compilerproc;
procedure DynArrayDelete(var A: Pointer; Info: Pointer; Index, Count: SizeInt); compilerproc;
{ Parts holds Count arrays. }
procedure DynArrayConcat(var Dest: Pointer; Info: Pointer; Parts: PPointer; Count: SizeInt); compilerproc;
