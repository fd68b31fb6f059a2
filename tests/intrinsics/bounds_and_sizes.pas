{$mode objfpc}{$H+}
type
  TColour = (Red, Green, Blue);
  TByColour = array[TColour] of Word;
  TDigits = set of 2..9;

procedure Describe(const Items: array of Word; var Name: OpenString);
begin
  WriteLn(Low(Items), ' ', High(Items), ' ', Length(Items), ' ', SizeOf(Items), ' ', High(Name));
end;

var
  Table: TByColour;
  Letters: array['a'..'e'] of Word;
  Dynamic: array of Word;
  Name: string[20] = 'name';
  Long: string = 'longer';
  Terminated: PChar = 'abc';
begin
  WriteLn(Low(TColour), High(Table), Low(Letters), High(TDigits), ' ', High(LongWord), ' ', Low(Int64));
  WriteLn(High(Boolean), ' ', Ord(High(Char)), ' ', Low(Name), ' ', High(Name), ' ', Low(Long), ' ',
    High(Long));
  WriteLn(High(Dynamic), ' ', Length(Dynamic), ' ', Length(Table), ' ', Length(TByColour));
  WriteLn(Length(Name), Length(Long), Length(Terminated), Length('literal'), Length('c'));
  WriteLn(SizeOf(Table), ' ', SizeOf(Name), ' ', BitSizeOf(Word), ' ', SizeOf(Table[Red]));
  SetLength(Dynamic, 3);
  Describe(Dynamic, Name);
  Describe(Slice(Letters, 2), Name);
end.
