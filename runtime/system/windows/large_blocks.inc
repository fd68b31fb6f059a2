{ The blocks that are too large for the arena come from the process's heap. That gives freed memory
  back so eagerly that the next block would fault in each page anew, so some freed blocks are kept.
  Their sizes are rounded up, to eight in each doubling. }

const
  SmallestKeptShift = 14;
  LargestKeptShift = 23;
  MostKeptBytes = 16 * 1024 * 1024;
  NeverKept = -1;

type
  PBlockPrefix = ^TBlockPrefix;
  TBlockPrefix = record
    Shelf: SizeInt;
    { While it is kept. }
    Next: PBlockPrefix;
  end;

var
  Shelves: array[0..8 * (LargestKeptShift - SmallestKeptShift) - 1] of PBlockPrefix;
  KeptBytes: SizeUInt;
  ShelfLock: LongInt;

{ A library keeps nothing, as it may be unloaded. }
function ShelfOfSize(Size: SizeUInt): SizeInt;
var
  Shift: SizeInt;
begin
  Shift := BsrQWord(Size - 1);
  if IsLibrary or (Shift < SmallestKeptShift) or (Shift >= LargestKeptShift) then
    Exit(NeverKept);
  Result := 8 * (Shift - SmallestKeptShift) + SizeInt((Size - 1) shr (Shift - 3) and 7);
end;

function SizeOfShelf(Shelf: SizeInt): SizeUInt;
begin
  Result := SizeUInt(9 + Shelf mod 8) shl (SmallestKeptShift - 3 + Shelf div 8);
end;

{ What the process's heap is asked for. }
function GrossSize(Size: SizeUInt): SizeUInt;
begin
  if ShelfOfSize(Size) <> NeverKept then
    Size := SizeOfShelf(ShelfOfSize(Size));
  Result := Size + SizeOf(TBlockPrefix);
end;

function BlockAfter(Prefix: PBlockPrefix; Size: SizeUInt): Pointer;
begin
  if Prefix = nil then
    Exit(nil);
  Prefix^.Shelf := ShelfOfSize(Size);
  Result := Prefix + 1;
end;

{ Nil if there is none. }
function TakeKept(Shelf: SizeInt): PBlockPrefix;
begin
  if Shelf = NeverKept then
    Exit(nil);
  AcquireSpinLock(ShelfLock);
  Result := Shelves[Shelf];
  if Result <> nil then
  begin
    Shelves[Shelf] := Result^.Next;
    Dec(KeptBytes, SizeOfShelf(Shelf));
  end;
  ReleaseSpinLock(ShelfLock);
end;

{ Gives back the memory of freed blocks. }
procedure PlatformTrim;
var
  Shelf: SizeInt;
begin
  for Shelf := 0 to High(Shelves) do
    while Shelves[Shelf] <> nil do
      WinHeapFree(WinGetProcessHeap, 0, TakeKept(Shelf));
end;

function PlatformAllocate(Size: SizeUInt; Zeroed: Boolean): Pointer;
const
  HEAP_ZERO_MEMORY = 8;
var
  Prefix: PBlockPrefix;
begin
  Prefix := TakeKept(ShelfOfSize(Size));
  if Prefix = nil then
    Prefix := WinHeapAlloc(WinGetProcessHeap, Ord(Zeroed) * HEAP_ZERO_MEMORY, GrossSize(Size))
  else if Zeroed then
    FillBytes(Prefix[1], Size, 0);
  Result := BlockAfter(Prefix, Size);
end;

function PlatformResize(Block: Pointer; Size: SizeUInt): Pointer;
begin
  Result := BlockAfter(WinHeapReAlloc(WinGetProcessHeap, 0, PBlockPrefix(Block) - 1, GrossSize(Size)), Size);
end;

{ Full shelves are cleared, since the program may have moved on to other sizes. }
procedure PlatformFree(Block: Pointer);
var
  Prefix: PBlockPrefix;
begin
  Prefix := PBlockPrefix(Block) - 1;
  if Prefix^.Shelf = NeverKept then
  begin
    WinHeapFree(WinGetProcessHeap, 0, Prefix);
    Exit;
  end;
  if KeptBytes + SizeOfShelf(Prefix^.Shelf) > MostKeptBytes then
    PlatformTrim;
  AcquireSpinLock(ShelfLock);
  Prefix^.Next := Shelves[Prefix^.Shelf];
  Shelves[Prefix^.Shelf] := Prefix;
  Inc(KeptBytes, SizeOfShelf(Prefix^.Shelf));
  ReleaseSpinLock(ShelfLock);
end;
