{ A table of blocks by their addresses, for the collectors. It lies outside the heap. }

type
  PBlockEntry = ^TBlockEntry;
  TBlockEntry = record
    Block: Pointer;
    Fact: SizeUInt;
  end;

  { Open-addressed, and at most half full. }
  TBlockTable = record
    Entries: PBlockEntry;
    Capacity, Count: SizeUInt;
  end;

function HomeOfBlock(const Table: TBlockTable; Block: Pointer): SizeUInt; inline;
const
  GoldenRatio = $9E3779B9;
begin
  Result := (QWord(LongWord(PtrUInt(Block) shr 3) * GoldenRatio and $FFFFFFFF) * Table.Capacity) shr 32;
end;

{ The block's entry, or else the empty one for it. The table has some capacity. }
function EntryOfBlock(const Table: TBlockTable; Block: Pointer): PBlockEntry; inline;
var
  Index: SizeUInt;
begin
  Index := HomeOfBlock(Table, Block);
  while (Table.Entries[Index].Block <> nil) and (Table.Entries[Index].Block <> Block) do
    Index := (Index + 1) and (Table.Capacity - 1);
  Result := Table.Entries + Index;
end;

{ False if there is no memory for so many. }
function ReserveBlocks(var Table: TBlockTable; Count: SizeUInt): Boolean;
var
  Larger: TBlockTable;
  Index: SizeInt;
begin
  if 2 * Count <= Table.Capacity then
    Exit(True);
  Larger.Count := Table.Count;
  Larger.Capacity := 8;
  while Larger.Capacity < 2 * Count do
    Larger.Capacity := 2 * Larger.Capacity;
  Larger.Entries := AllocateAside(Larger.Capacity * SizeOf(TBlockEntry));
  Result := Larger.Entries <> nil;
  if not Result then
    Exit;
  FillChar(Larger.Entries^, Larger.Capacity * SizeOf(TBlockEntry), 0);
  for Index := 0 to SizeInt(Table.Capacity) - 1 do
    if Table.Entries[Index].Block <> nil then
      EntryOfBlock(Larger, Table.Entries[Index].Block)^ := Table.Entries[Index];
  FreeAside(Table.Entries);
  Table := Larger;
end;

{ Room for it is reserved. }
procedure AddBlock(var Table: TBlockTable; Block: Pointer; Fact: SizeUInt); inline;
var
  Entry: PBlockEntry;
begin
  Entry := EntryOfBlock(Table, Block);
  Inc(Table.Count, Ord(Entry^.Block = nil));
  Entry^.Block := Block;
  Entry^.Fact := Fact;
end;

{ The entries after it are put in again, so that no search stops at the gap. }
procedure RemoveBlock(var Table: TBlockTable; Block: Pointer);
var
  Index: SizeUInt;
  Moved: TBlockEntry;
begin
  if Table.Count = 0 then
    Exit;
  Index := EntryOfBlock(Table, Block) - Table.Entries;
  if Table.Entries[Index].Block = nil then
    Exit;
  Table.Entries[Index].Block := nil;
  Dec(Table.Count);
  repeat
    Index := (Index + 1) and (Table.Capacity - 1);
    Moved := Table.Entries[Index];
    if Moved.Block = nil then
      Exit;
    Table.Entries[Index].Block := nil;
    EntryOfBlock(Table, Moved.Block)^ := Moved;
  until False;
end;
