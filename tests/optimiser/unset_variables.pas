{ An unset variable holds some value: testing it does not derail the routine. }
program unset_variables;
{$mode objfpc}

type
  TSmall = record
    Given, Forgotten: LongInt;
  end;

var
  Hits: LongInt;

function Half(Given: LongInt): TSmall;
begin
  Result.Given := Given;
end;

procedure InRecord;
var
  Small: TSmall;
begin
  Small := Half(1);
  while Small.Forgotten = 4242 do
    Small.Forgotten := Random(2);
  WriteLn('record');
end;

procedure InLargeArray;
var
  Large: array[0..99] of LongInt;
begin
  case Large[2] of
    7: Inc(Hits, Random(2));
    8: Dec(Hits, Random(2));
  end;
  WriteLn('array');
end;

procedure InString;
var
  Text: ShortString;
begin
  if Text = 'unlikely' then
    Inc(Hits, Random(2));
  WriteLn('string');
end;

begin
  InRecord;
  InLargeArray;
  InString;
end.
