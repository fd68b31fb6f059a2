{ Copying and filling memory, and handing out the heap's. }

function CopyForwards(Dest, Source: PByte; Count: SizeUInt): Pointer; cdecl; [public, alias: 'memcpy'];
var
  Stop: PByte;
begin
  Result := Dest;
  Stop := Dest + Count;
  if (PtrUInt(Dest) or PtrUInt(Source) or Count) mod SizeOf(PtrUInt) = 0 then
    while Dest <> Stop do
    begin
      PPtrUInt(Dest)^ := PPtrUInt(Source)^;
      Inc(Dest, SizeOf(PtrUInt));
      Inc(Source, SizeOf(PtrUInt));
    end;
  while Dest <> Stop do
  begin
    Dest^ := Source^;
    Inc(Dest);
    Inc(Source);
  end;
end;

function CopyOverlapping(Dest, Source: PByte; Count: SizeUInt): Pointer; cdecl; [public, alias: 'memmove'];
begin
  if PtrUInt(Dest) <= PtrUInt(Source) then
    Exit(CopyForwards(Dest, Source, Count));
  Result := Dest;
  while Count > 0 do
  begin
    Dec(Count);
    Dest[Count] := Source[Count];
  end;
end;

function Fill(Dest: PByte; Value: LongInt; Count: SizeUInt): Pointer; cdecl; [public, alias: 'memset'];
begin
  Result := Dest;
  while Count > 0 do
  begin
    Dec(Count);
    Dest[Count] := Byte(Value);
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
