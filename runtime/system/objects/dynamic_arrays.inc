{ Dynamic arrays. They are shared by assignment, and only the routines that
  change a length make them unique. }

{$push}
{$ifndef FPC_REQUIRES_PROPER_ALIGNMENT}{$packrecords 1}{$endif}
type
  PDynArrayData = ^TDynArrayData;
  TDynArrayData = record
    ElementSize: SizeInt;
    Element: PPointer;
    VariantType: LongInt;
    ManagedElement: PPointer; { nil if the elements are plain bytes }
  end;
{$pop}

function DynArrayHeader(A: Pointer): PDynArrayHeader; inline;
begin
  Result := A - SizeOf(TDynArrayHeader);
end;

function DynArraySize(A: Pointer): TDynArrayIndex; inline;
begin
  if A = nil then
    Exit(0);
  Result := DynArrayHeader(A)^.High + 1;
end;

procedure DynArrayCheckIndex(A: Pointer; Index: SizeInt);
begin
  if SizeUInt(Index) >= SizeUInt(DynArraySize(A)) then
    FailRangeCheck;
end;

procedure FinalizeElements(First: Pointer; Data: PDynArrayData; Count: SizeInt); inline;
begin
  if Data^.ManagedElement <> nil then
    FinalizeArray(First, Data^.ManagedElement^, Count);
end;

{ Fills raw memory with copies. }
procedure CopyElements(Dest, Source: Pointer; Data: PDynArrayData; Count: SizeInt);
begin
  Move(Source^, Dest^, Count * Data^.ElementSize);
  if Data^.ManagedElement <> nil then
    RetainArray(Dest, Data^.ManagedElement^, Count);
end;

procedure DestroyDynArray(A, Info: Pointer); noinline;
begin
  FinalizeElements(A, TypeDataOf(Info), DynArraySize(A));
  HeapFree(DynArrayHeader(A));
end;

procedure DynArrayRetain(A: Pointer);
begin
  if (A <> nil) and (DynArrayHeader(A)^.References > 0) then
    IncrementCount(DynArrayHeader(A)^.References);
end;

procedure DynArrayRelease(A, Info: Pointer);
begin
  if (A <> nil) and (DynArrayHeader(A)^.References > 0) and
    DecrementCount(DynArrayHeader(A)^.References) then
    DestroyDynArray(A, Info);
end;

{ Stores an array whose reference the caller gives up. }
procedure ReplaceDynArray(var Dest: Pointer; Owned, Info: Pointer); inline;
var
  Old: Pointer;
begin
  Old := Dest;
  Dest := Owned;
  DynArrayRelease(Old, Info);
end;

procedure DynArrayClear(var A: Pointer; Info: Pointer);
begin
  ReplaceDynArray(A, nil, Info);
end;

procedure DynArrayAssign(var Dest: Pointer; Source, Info: Pointer);
begin
  DynArrayRetain(Source);
  ReplaceDynArray(Dest, Source, Info);
end;

function DynArrayBlockSize(Data: PDynArrayData; Count: SizeInt): SizeInt;
const
  { The product of two such numbers fits, so no division is needed to see that. }
  Modest = SizeInt(1) shl (BitSizeOf(SizeInt) div 2 - 1);
begin
  if (SizeUInt(Count or Data^.ElementSize) >= Modest) and ((Count < 0) or
    (Data^.ElementSize > 0) and (Count > (High(SizeInt) - SizeOf(TDynArrayHeader)) div Data^.ElementSize)) then
    FailRangeCheck;
  Result := SizeOf(TDynArrayHeader) + Count * Data^.ElementSize;
end;

function StartDynArray(Block: PDynArrayHeader; Count: SizeInt): Pointer; inline;
begin
  Block^.References := 1;
  Block^.High := Count - 1;
  Result := Pointer(Block) + SizeOf(TDynArrayHeader);
end;

{ Its elements are raw memory. }
function NewDynArray(Data: PDynArrayData; Count: SizeInt): Pointer;
begin
  if Count = 0 then
    Exit(nil);
  Result := StartDynArray(HeapAllocate(DynArrayBlockSize(Data, Count)), Count);
end;

{ Changes the room of an array that has no other user. Any new elements are raw memory. }
procedure ReallocateDynArray(var A: Pointer; Data: PDynArrayData; Count: SizeInt);
var
  Block: Pointer;
begin
  Block := DynArrayHeader(A);
  HeapResize(Block, DynArrayBlockSize(Data, Count));
  A := StartDynArray(Block, Count);
end;

function IsUniqueDynArray(A: Pointer): Boolean; inline;
begin
  Result := (A <> nil) and (DynArrayHeader(A)^.References = 1);
end;

procedure DynArrayResize(var A: Pointer; Info: Pointer; NewLength: SizeInt);
var
  Data: PDynArrayData;
  Kept: SizeInt;
  Fresh: Pointer;
begin
  if NewLength = 0 then
  begin
    DynArrayClear(A, Info);
    Exit;
  end;
  if NewLength < 0 then
    FailRangeCheck;
  Data := TypeDataOf(Info);
  Kept := DynArraySize(A);
  if IsUniqueDynArray(A) then
  begin
    if NewLength = Kept then
      Exit;
    if NewLength < Kept then
      FinalizeElements(A + NewLength * Data^.ElementSize, Data, Kept - NewLength);
    ReallocateDynArray(A, Data, NewLength);
    if NewLength > Kept then
      FillChar((A + Kept * Data^.ElementSize)^, (NewLength - Kept) * Data^.ElementSize, 0);
  end
  else
  begin
    if NewLength < Kept then
      Kept := NewLength;
    Fresh := StartDynArray(HeapAllocateZeroed(DynArrayBlockSize(Data, NewLength)), NewLength);
    if Kept > 0 then
      CopyElements(Fresh, A, Data, Kept);
    ReplaceDynArray(A, Fresh, Info);
  end;
  if (NewLength > Kept) and (Data^.ManagedElement <> nil) then
    PrepareArray(A + Kept * Data^.ElementSize, Data^.ManagedElement^, NewLength - Kept);
end;

procedure DynArraySetLength(var A: Pointer; Info: Pointer; DimCnt: SizeInt; LengthVec: PSizeInt);
  [public, alias: 'FPC_DYNARR_SETLENGTH'];
var
  Index: SizeInt;
begin
  DynArrayResize(A, Info, LengthVec^);
  if DimCnt > 1 then
    for Index := 0 to LengthVec^ - 1 do
      DynArraySetLength(PPointer(A)[Index], PDynArrayData(TypeDataOf(Info))^.Element^, DimCnt - 1,
        LengthVec + 1);
end;

procedure DuplicateItems(var Dest: Pointer; Info, Items: Pointer; Count: SizeInt);
var
  Fresh: Pointer;
begin
  Fresh := NewDynArray(TypeDataOf(Info), Count);
  CopyElements(Fresh, Items, TypeDataOf(Info), Count);
  ReplaceDynArray(Dest, Fresh, Info);
end;

{ The items are assigned, so a record's Copy operator runs, where Copy() runs its AddRef. }
procedure DynArrayFromItems(var Dest: Pointer; Info, Items: Pointer; Count: SizeInt);
var
  Managed: PPointer;
  Fresh: Pointer = nil;
begin
  Managed := PDynArrayData(TypeDataOf(Info))^.ManagedElement;
  if (Managed = nil) or not (KindOf(Managed^) in [tkRecord, tkObject, tkArray]) then
  begin
    DuplicateItems(Dest, Info, Items, Count);
    Exit;
  end;
  DynArrayResize(Fresh, Info, Count);
  CopyArray(Fresh, Items, Managed^, Count);
  ReplaceDynArray(Dest, Fresh, Info);
end;

procedure DynArrayCopy(var Dest: Pointer; Source, Info: Pointer; Index, Count: SizeInt);
begin
  if (Index < 0) and (Count > 0) then
  begin
    Inc(Count, Index);
    Index := 0;
  end;
  if (Count > 0) and (Count > DynArraySize(Source) - Index) then
    Count := DynArraySize(Source) - Index;
  if Count <= 0 then
    DynArrayClear(Dest, Info)
  else
    DuplicateItems(Dest, Info, Source + Index * PDynArrayData(TypeDataOf(Info))^.ElementSize, Count);
end;

{ Replaces Removed elements at Index, which all exist, by copies of the Added ones at Items. }
procedure SpliceDynArray(var A: Pointer; Info: Pointer; Index, Removed: SizeInt; Items: Pointer; Added: SizeInt);
var
  Data: PDynArrayData;
  Size, Tail: SizeInt;
  Fresh: Pointer;
begin
  Data := TypeDataOf(Info);
  Size := Data^.ElementSize;
  Tail := DynArraySize(A) - Index - Removed;
  if IsUniqueDynArray(A) and (Index + Added + Tail > 0) and
    (SizeUInt(Items - A) >= SizeUInt(DynArraySize(A) * Size)) then
  begin
    FinalizeElements(A + Index * Size, Data, Removed);
    if Added > Removed then
      ReallocateDynArray(A, Data, Index + Added + Tail);
    Move((A + (Index + Removed) * Size)^, (A + (Index + Added) * Size)^, Tail * Size);
    if Added < Removed then
      ReallocateDynArray(A, Data, Index + Added + Tail);
    CopyElements(A + Index * Size, Items, Data, Added);
    Exit;
  end;
  Fresh := NewDynArray(Data, Index + Added + Tail);
  CopyElements(Fresh, A, Data, Index);
  CopyElements(Fresh + Index * Size, Items, Data, Added);
  CopyElements(Fresh + (Index + Added) * Size, A + (Index + Removed) * Size, Data, Tail);
  ReplaceDynArray(A, Fresh, Info);
end;

procedure DynArrayInsert(var A: Pointer; Info: Pointer; Index: SizeInt; Items: Pointer; Count: SizeInt);
begin
  if Index < 0 then
    Index := 0;
  if Index > DynArraySize(A) then
    Index := DynArraySize(A);
  if Count > 0 then
    SpliceDynArray(A, Info, Index, 0, Items, Count);
end;

procedure DynArrayDelete(var A: Pointer; Info: Pointer; Index, Count: SizeInt);
begin
  if (Index < 0) or (Index >= DynArraySize(A)) or (Count <= 0) then
    Exit;
  if Count > DynArraySize(A) - Index then
    Count := DynArraySize(A) - Index;
  SpliceDynArray(A, Info, Index, Count, nil, 0);
end;

procedure DynArrayConcat(var Dest: Pointer; Info: Pointer; Parts: PPointer; Count: SizeInt);
var
  Data: PDynArrayData;
  Index, Total: SizeInt;
  Fresh: Pointer;
begin
  if (Count = 2) and (Parts[0] = Dest) and IsUniqueDynArray(Dest) then
  begin
    DynArrayInsert(Dest, Info, High(SizeInt), Parts[1], DynArraySize(Parts[1]));
    Exit;
  end;
  Data := TypeDataOf(Info);
  Total := 0;
  for Index := 0 to Count - 1 do
    Inc(Total, DynArraySize(Parts[Index]));
  Fresh := NewDynArray(Data, Total);
  Total := 0;
  for Index := 0 to Count - 1 do
  begin
    CopyElements(Fresh + Total * Data^.ElementSize, Parts[Index], Data, DynArraySize(Parts[Index]));
    Inc(Total, DynArraySize(Parts[Index]));
  end;
  ReplaceDynArray(Dest, Fresh, Info);
end;

{ Nil unless the elements are dynamic arrays too. }
function InnerDynArrayType(Info: Pointer): Pointer;
var
  Element: PPointer;
begin
  Element := PDynArrayData(TypeDataOf(Info))^.Element;
  Result := nil;
  if (Element <> nil) and (KindOf(Element^) = tkDynArray) then
    Result := Element^;
end;

function DynArrayDim(Info: Pointer): Integer;
begin
  Result := 0;
  while (Info <> nil) and (KindOf(Info) = tkDynArray) do
  begin
    Inc(Result);
    Info := InnerDynArrayType(Info);
  end;
end;

function DynArrayBounds(A: Pointer; Info: Pointer): TBoundArray;
var
  Dimension: SizeInt;
begin
  Result := nil;
  SetLength(Result, DynArrayDim(Info));
  for Dimension := 0 to High(Result) do
  begin
    Result[Dimension] := DynArraySize(A) - 1;
    if (A <> nil) and (Dimension < High(Result)) then
      A := PPointer(A)^;
  end;
end;

function IsDynArrayRectangular(A: Pointer; Info: Pointer): Boolean;
var
  Rows: PPointer absolute A;
  Index: SizeInt;
begin
  Info := InnerDynArrayType(Info);
  if Info <> nil then
    for Index := 0 to DynArraySize(A) - 1 do
      if (DynArraySize(Rows[Index]) <> DynArraySize(Rows[0])) or
        not IsDynArrayRectangular(Rows[Index], Info) then
        Exit(False);
  Result := True;
end;

function DynArrayIndex(A: Pointer; const Indices: array of SizeInt; Info: Pointer): Pointer;
var
  Dimension: SizeInt;
begin
  for Dimension := 0 to High(Indices) - 1 do
  begin
    A := PPointer(A)[Indices[Dimension]];
    Info := InnerDynArrayType(Info);
  end;
  Result := A + Indices[High(Indices)] * PDynArrayData(TypeDataOf(Info))^.ElementSize;
end;
