{ Copying and filling memory, and handing out the heap's. Whole words are moved where all is
  aligned, because a device's registers answer to nothing less. }

function CopyMemory(Dest, Source: PByte; Count: SizeUInt): Pointer; cdecl;
  [public, alias: 'memcpy', alias: 'memmove'];
var
  Offset, Step: SizeInt;
  ByWords: Boolean;
begin
  Result := Dest;
  ByWords := (PtrUInt(Dest) or PtrUInt(Source) or Count) mod SizeOf(PtrUInt) = 0;
  Step := 1;
  if ByWords then
    Step := SizeOf(PtrUInt);
  Offset := 0;
  if PtrUInt(Dest - Source) < Count then
  begin
    Step := -Step;
    Offset := SizeInt(Count) + Step;
  end;
  while SizeUInt(Offset) < Count do
  begin
    if ByWords then
      PPtrUInt(Dest + Offset)^ := PPtrUInt(Source + Offset)^
    else
      Dest[Offset] := Source[Offset];
    Inc(Offset, Step);
  end;
end;

function Fill(Dest: PByte; Value: LongInt; Count: SizeUInt): Pointer; cdecl; [public, alias: 'memset'];
var
  Stop: PByte;
begin
  Result := Dest;
  Stop := Dest + Count;
  if (PtrUInt(Dest) or Count) mod SizeOf(PtrUInt) = 0 then
    while Dest <> Stop do
    begin
      PPtrUInt(Dest)^ := Byte(Value) * PtrUInt($01010101);
      Inc(Dest, SizeOf(PtrUInt));
    end;
  while Dest <> Stop do
  begin
    Dest^ := Byte(Value);
    Inc(Dest);
  end;
end;

function Compare(Left, Right: PByte; Count: SizeUInt): LongInt; cdecl; [public, alias: 'memcmp'];
begin
  Result := CompareByte(Left^, Right^, Count);
end;

var
  { The linker script places these. }
  HeapStart: Byte; external name 'wager_heap_start';
  HeapEnd: Byte; external name 'wager_heap_end';
  HandedOut: SizeUInt;

{ System's heap is the one caller. It asks for multiples of eight, and gives nothing back. }
function Allocate(Size: SizeUInt): Pointer; cdecl; [public, alias: 'malloc'];
begin
  if Size > PtrUInt(@HeapEnd) - PtrUInt(@HeapStart) - HandedOut then
    Exit(nil);
  Result := PByte(@HeapStart) + HandedOut;
  Inc(HandedOut, Size);
end;
