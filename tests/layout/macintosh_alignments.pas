{ MacPas aligns short strings to two bytes, and mac68k whatever is longer than one. }
{$mode macpas}
program macintosh_alignments;
type
{$align power}
  TNames = record
    First, Last: string[10];
  end;
{$align mac68k}
  TPattern = record
    IsSet: Boolean;
    Rows: array[0..6] of Byte;
    Weight: Double;
  end;
var
  Pattern: TPattern;
begin
  WriteLn(SizeOf(TNames), ' ', SizeOf(TPattern));
  WriteLn(PtrUInt(@Pattern.Rows) - PtrUInt(@Pattern), ' ', PtrUInt(@Pattern.Weight) - PtrUInt(@Pattern));
end.
