{ The line table of DWARF 2 to 4. For each compilation unit it holds a header and
  a little program, which yields rows of address, file and line. }

const
  DW_LNS_extended = 0;
  DW_LNS_copy = 1;
  DW_LNS_advance_pc = 2;
  DW_LNS_advance_line = 3;
  DW_LNS_set_file = 4;
  DW_LNS_const_add_pc = 8;
  DW_LNS_fixed_advance_pc = 9;
  DW_LNE_end_sequence = 1;
  DW_LNE_set_address = 2;

type
  TRow = record
    Address: PtrUInt;
    FileNumber, Line: LongInt;
    EndsSequence: Boolean;
  end;

  TAddresses = record
    First, Last: PtrUInt;
  end;

  TLineProgram = record
    Next, Stop: PByte;
    Step, LineRange, FirstSpecial: Byte;
    LineBase: ShortInt;
    OperandCounts: PByte; { of each standard operation, from 1 }
    Folders: PChar; { the files follow them }
    Row: TRow;
    Seen: TAddresses; { of the rows so far }
    function Fixed(Size: SizeInt): PtrUInt;
    function Varying(IsSigned: Boolean = False): PtrInt;
    function Open(Start: PByte): Boolean;
    function RunExtended: Boolean;
    function RunOne: Boolean;
    function Find(Address: PtrUInt; out Found: TRow): Boolean;
    function FileName(Number: LongInt): ShortString;
  end;

const
  FirstRow: TRow = (Address: 0; FileNumber: 1; Line: 1; EndsSequence: False);

function TLineProgram.Fixed(Size: SizeInt): PtrUInt;
begin
  Result := 0;
  Move(Next^, Result, Size);
  Inc(Next, Size);
end;

{ Seven bits to a byte, the lowest first. }
function TLineProgram.Varying(IsSigned: Boolean): PtrInt;
var
  Shift: Integer = 0;
  Part: Byte;
begin
  Result := 0;
  repeat
    Part := Fixed(1);
    Result := Result or (PtrInt(Part and $7F) shl Shift);
    Inc(Shift, 7);
  until Part < $80;
  if IsSigned and (Part >= $40) and (Shift < BitSizeOf(Result)) then
    Dec(Result, PtrInt(1) shl Shift);
end;

{ False for a version that is not known. Either way, Stop is where the next unit starts. }
function TLineProgram.Open(Start: PByte): Boolean;
var
  Version: Word;
  Size: PtrUInt;
  Code: PByte;
begin
  Next := Start;
  Size := Fixed(4);
  Stop := Next + Size;
  Version := Fixed(2);
  Result := Version in [2..4];
  if not Result then
    Exit;
  Size := Fixed(4);
  Code := Next + Size;
  Step := Fixed(1);
  Inc(Next, 1 + Ord(Version = 4));
  LineBase := ShortInt(Fixed(1));
  LineRange := Fixed(1);
  FirstSpecial := Fixed(1);
  OperandCounts := Next - 1;
  Folders := PChar(OperandCounts + FirstSpecial);
  Next := Code;
  Row := FirstRow;
end;

function TLineProgram.RunExtended: Boolean;
var
  Size: PtrInt;
  After: PByte;
begin
  Size := Varying;
  After := Next + Size;
  case Fixed(1) of
    DW_LNE_end_sequence: Row.EndsSequence := True;
    DW_LNE_set_address: Row.Address := Fixed(SizeOf(Pointer));
  end;
  Next := After;
  Result := Row.EndsSequence;
end;

{ True if the operation completes a row. }
function TLineProgram.RunOne: Boolean;
var
  Operation, Operand: Byte;
begin
  Operation := Fixed(1);
  Result := (Operation >= FirstSpecial) or (Operation = DW_LNS_copy);
  if Operation >= FirstSpecial then
  begin
    Inc(Row.Address, (Operation - FirstSpecial) div LineRange * Step);
    Inc(Row.Line, LineBase + (Operation - FirstSpecial) mod LineRange);
    Exit;
  end;
  case Operation of
    DW_LNS_extended: Result := RunExtended;
    DW_LNS_advance_pc: Inc(Row.Address, Varying * Step);
    DW_LNS_advance_line: Inc(Row.Line, Varying(True));
    DW_LNS_set_file: Row.FileNumber := Varying;
    DW_LNS_const_add_pc: Inc(Row.Address, (High(Byte) - FirstSpecial) div LineRange * Step);
    DW_LNS_fixed_advance_pc: Inc(Row.Address, Fixed(2));
  else
    for Operand := 1 to OperandCounts[Operation] do
      Varying;
  end;
end;

{ A row holds up to the next one. One with no line counts as part of the row before. }
function TLineProgram.Find(Address: PtrUInt; out Found: TRow): Boolean;
var
  Start: PtrUInt = 0;
begin
  Found := Default(TRow);
  Seen.First := High(PtrUInt);
  Seen.Last := 0;
  while Next < Stop do
  begin
    if not RunOne then
      Continue;
    { The linker moves code that it dropped to address zero. }
    if (Start <> 0) and (Found.Line <> 0) and (Found.Address <= Address) and (Address < Row.Address) then
      Exit(True);
    if Found.FileNumber = 0 then
      Start := Row.Address;
    if (Start <> 0) and (Start < Seen.First) then
      Seen.First := Start;
    if Row.Address > Seen.Last then
      Seen.Last := Row.Address;
    if (Row.Line <> 0) or (Found.FileNumber = 0) then
      Found := Row;
    if Row.EndsSequence then
    begin
      Found := Default(TRow);
      Row := FirstRow;
    end;
  end;
  Result := False;
end;

{ Without its folder. }
function TLineProgram.FileName(Number: LongInt): ShortString;
var
  Name, Symbol: PChar;
  Field: Integer;
begin
  Name := Folders;
  while Name^ <> #0 do
    Inc(Name, StrLen(Name) + 1);
  Inc(Name);
  while Number > 1 do
  begin
    Next := PByte(Name + StrLen(Name) + 1);
    for Field := 1 to 3 do
      Varying;
    Name := PChar(Next);
    Dec(Number);
  end;
  Symbol := Name + StrLen(Name);
  while (Symbol > Name) and (Symbol[-1] <> '/') do
    Dec(Symbol);
  Result := StrPas(Symbol);
end;

var
  { What each of the program's first units covers, once its rows have all been seen. Last is zero
    before that. A report of leaks asks for thousands of lines. }
  Coverage: array[0..4095] of TAddresses;

function FindLine(Table: TBytes; Address: PtrUInt; var Source: ShortString; var Line: LongInt): Boolean;
var
  Lines: TLineProgram;
  Row: TRow;
  Index: SizeInt = 0;
  IsNoted, IsElsewhere: Boolean;
begin
  while Table.Start < Table.Stop do
  begin
    IsNoted := (Index <= High(Coverage)) and ImageIsProgram;
    IsElsewhere := IsNoted and (Coverage[Index].Last <> 0)
      and ((Address < Coverage[Index].First) or (Address > Coverage[Index].Last));
    if Lines.Open(Table.Start) and not IsElsewhere then
    begin
      if Lines.Find(Address, Row) then
      begin
        Source := Lines.FileName(Row.FileNumber);
        Line := Row.Line;
        Exit(True);
      end;
      if IsNoted then
        Coverage[Index] := Lines.Seen;
    end;
    Table.Start := Lines.Stop;
    Inc(Index);
  end;
  Result := False;
end;
