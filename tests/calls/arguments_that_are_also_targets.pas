{ An out variable is emptied before the other arguments are evaluated. A result is not built in a
  variable whose address a routine may have kept. }
{$mode objfpc}{$H+}

type
  TNames = array[0..2] of ShortString;

var
  Text: string;
  Kept: ^TNames;

function Bracketed: string;
begin
  Result := '[' + Text + ']';
end;

procedure Show(Before: string; out Target: string; After: string);
begin
  WriteLn(Before, ',', After);
  Target := 'new';
end;

procedure Keep(var Names);
begin
  Kept := @Names;
end;

function Swapped: TNames;
begin
  Result[0] := Kept^[1];
  Result[1] := Kept^[0];
end;

procedure Swap;
var
  Names: TNames;
begin
  Names[0] := 'a';
  Names[1] := 'b';
  Keep(Names);
  Names := Swapped;
  WriteLn(Names[0], Names[1]);
end;

begin
  Text := 'old';
  Show(Text, Text, Text);
  Show(Bracketed, Text, Bracketed);
  Swap;
end.
