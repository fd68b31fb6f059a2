{ A string or an array that is passed by value keeps that value, whatever happens to its source. }
program value_parameters;

{$mode objfpc}{$H+}

type
  TNumbers = array of Integer;

var
  Text: string;
  Numbers: TNumbers;

function Sum(Values: TNumbers): Integer;
var
  I: Integer;
begin
  Result := 0;
  for I := 0 to High(Values) do
    Inc(Result, Values[I]);
end;

function SumAfterReplacing(Values: TNumbers): Integer;
begin
  Numbers := nil;
  Numbers := [7, 7, 7];
  Result := Values[0] + Values[1];
end;

function FirstAfterEditing(Value: string): Char;
begin
  Text[1] := '!';
  Result := Value[1];
end;

function EditedFirst(Value: string): Char;
begin
  Value[1] := '?';
  Result := Value[1];
end;

begin
  Numbers := [1, 2, 3];
  WriteLn(Sum(Numbers));
  WriteLn(SumAfterReplacing(Numbers));
  Text := StringOfChar('a', 3);
  WriteLn(FirstAfterEditing(Text));
  WriteLn(EditedFirst(Text), Text);
end.
