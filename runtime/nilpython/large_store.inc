{ Where large ints are kept, and how their memory comes back.

  An int is a plain 64-bit word that is copied freely. One from -2^61 to below 2^61 is small, and is
  itself. Any other word is a tag and the address of a block that never changes. The tags are such that

  - a large int compares rightly with any small one;
  - no sum or product with a large operand looks small, unless it is zero and right.

  So arithmetic is done first, and one test of the result tells whether that was enough.

  Nothing counts the references to a block. Once enough new ones have been made, the stack, the
  globals and the memory of all objects are searched for words that look like large ints, and the
  blocks that none points to are freed. Data that only looks so keeps a block for longer. }

type
  PLarge = ^TLarge;
  TLarge = record
    { Of the limbs that follow. }
    Count: LongInt;
    IsNegative: Boolean;
  end;

  TMemoryVisitor = procedure(Start: Pointer; Size: SizeUInt);

const
  SmallBits = 61;
  TagShift = 48;
  PositiveTag = $4800;
  NegativeTag = $9400;
  { Of a large int in a float. }
  NumberTag = $FFFA;
  AddressMask = QWord(1) shl TagShift - 1;
  LeastGarbage = {$ifdef EMBEDDED} 1024 {$else} 512 * 1024 {$endif};
  { What the platform and the table take for each block. }
  BlockOverhead = 6 * SizeOf(Pointer);
  MostLimbs = High(LongInt) div 8;

  { What is known of a block. }
  Unseen = 0;
  Seen = 1;
  Literal = 2;

function HoldObjects: SizeUInt; external name 'WAGER_HOLD_OBJECTS';
procedure ReleaseObjects(Held: SizeUInt); external name 'WAGER_RELEASE_OBJECTS';
function BeginSolitude: Boolean; external name 'WAGER_BEGIN_SOLITUDE';
procedure EndSolitude; external name 'WAGER_END_SOLITUDE';
procedure VisitObjectMemory(Visit: TMemoryVisitor); external name 'WAGER_VISIT_OBJECT_MEMORY';
{ The compiler writes it. It passes each global that can hold a number to KeepIntegersIn. }
procedure VisitGlobals; external name '_python_globals';

{$I ../system/block_table.inc}

var
  LargeIntegers: TBlockTable;
  { The bytes of blocks that may still be made before the next search, less LeastGarbage. }
  Allowance: SizeInt;
  SearchedBytes: SizeUInt;

function IsSmall(Value: Int64): Boolean;
begin
  Result := QWord(Value + Int64(1) shl SmallBits) shr (SmallBits + 1) = 0;
end;

function BlockOf(Value: QWord): PLarge; inline;
begin
  Result := PLarge(PtrUInt(Value and AddressMask));
end;

function LimbsOf(Block: PLarge): PLimb; inline;
begin
  Result := PLimb(Block + 1);
end;

function BytesOf(Block: PLarge): SizeInt; inline;
begin
  Result := Block^.Count * SizeOf(TLimb) + BlockOverhead;
end;

procedure Keep(Block: Pointer); inline;
begin
  with EntryOfBlock(LargeIntegers, Block)^ do
    Fact := Fact or Ord(Block <> nil) * Seen;
end;

procedure KeepIntegersIn(Start: Pointer; Size: SizeUInt);
var
  Next, Stop: Pointer;
  Tag: Word;
begin
  Inc(SearchedBytes, Size);
  Next := Start;
  Stop := Start + Size;
  while Next + SizeOf(QWord) <= Stop do
  begin
    Tag := PWord(Next)[TagShift div 16];
    if Rarely((Tag = PositiveTag) or (Tag = NegativeTag) or (Tag = NumberTag)) then
      Keep(BlockOf(PPtrUInt(Next)^));
    Inc(Next, SizeOf(Pointer));
  end;
end;

{ Optimised code may have split an int into halves, or added to its tag. }
procedure KeepIntegersOnStack; noinline;
var
  Next: PPtrUInt;
begin
  Next := Align(SPtr, SizeOf(Pointer));
  Inc(SearchedBytes, StackTop - Pointer(Next));
  while Pointer(Next + 1) <= StackTop do
  begin
    Keep(BlockOf(Next^));
    Inc(Next);
  end;
end;

{ Gives the bytes that stay. A table of the same size has room for all. }
function FreeUnseen: SizeInt;
var
  Former: TBlockTable;
  Index: SizeInt;
begin
  Result := 0;
  Former := LargeIntegers;
  LargeIntegers := Default(TBlockTable);
  if not ReserveBlocks(LargeIntegers, Former.Count) then
  begin
    LargeIntegers := Former;
    Exit;
  end;
  for Index := 0 to SizeInt(Former.Capacity) - 1 do
    with Former.Entries[Index] do
      if (Block <> nil) and (Fact = Unseen) then
        FreeAside(Block)
      else if Block <> nil then
      begin
        AddBlock(LargeIntegers, Block, Fact and not Seen);
        Inc(Result, BytesOf(Block));
      end;
  FreeAside(Former.Entries);
end;

procedure CollectIntegers; noinline;
var
  Registers: jmp_buf;
  Held: SizeUInt;
begin
  Allowance := 0;
  if (LargeIntegers.Count = 0) or not BeginSolitude then
    Exit;
  Held := HoldObjects;
  SearchedBytes := 0;
  SetJmp(Registers);
  KeepIntegersOnStack;
  VisitGlobals;
  VisitObjectMemory(@KeepIntegersIn);
  Allowance := FreeUnseen + SizeInt(SearchedBytes div 2);
  ReleaseObjects(Held);
  EndSolitude;
end;

{ Its limbs are not set. It is to be given to Finished or to FreeAside. }
function NewLarge(Count: Int64; IsNegative: Boolean): PLarge;
begin
  if Count > MostLimbs then
    Throw(MemoryError, '');
  Result := PLarge(AllocateLimbs(Count + SizeOf(TLarge) div SizeOf(TLimb)));
  Result^.Count := Count;
  Result^.IsNegative := IsNegative;
end;

{ Other blocks may be freed now, unless an int still refers to them. }
procedure Adopt(Block: PLarge; Fact: SizeUInt);
var
  Held: SizeUInt;
  HasRoom: Boolean;
begin
  if Allowance < -LeastGarbage then
    CollectIntegers;
  Held := HoldObjects;
  Dec(Allowance, BytesOf(Block));
  HasRoom := ReserveBlocks(LargeIntegers, LargeIntegers.Count + 1);
  if HasRoom then
    AddBlock(LargeIntegers, Block, Fact);
  ReleaseObjects(Held);
  if not HasRoom then
    Throw(MemoryError, '');
end;

{ The int that a block without zeros at its top stands for. }
function IntegerIn(Block: PLarge): Int64;
const
  Tags: array[Boolean] of QWord = (PositiveTag, NegativeTag);
var
  Size: QWord;
begin
  Result := Int64(Tags[Block^.IsNegative] shl TagShift or PtrUInt(Block));
  if Block^.Count > 2 then
    Exit;
  Size := 0;
  if Block^.Count > 0 then
    Size := LimbsOf(Block)[0];
  if Block^.Count > 1 then
    Size := Size or QWord(LimbsOf(Block)[1]) shl LimbBits;
  if Block^.IsNegative and (Size <= QWord(1) shl SmallBits) then
    Result := -Int64(Size)
  else if Size < QWord(1) shl SmallBits then
    Result := Size;
end;

function Finished(Block: PLarge): Int64;
begin
  Block^.Count := SignificantCount(LimbsOf(Block), Block^.Count);
  Result := IntegerIn(Block);
  if IsSmall(Result) then
    FreeAside(Block)
  else
    Adopt(Block, Unseen);
end;

procedure KeepForEver(Value: Int64);
var
  Held: SizeUInt;
begin
  Held := HoldObjects;
  EntryOfBlock(LargeIntegers, BlockOf(Value))^.Fact := Literal;
  ReleaseObjects(Held);
end;
