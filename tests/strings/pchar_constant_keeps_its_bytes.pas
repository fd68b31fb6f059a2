{ A literal that was cast to PChar has no code page to be converted from. }
{$mode objfpc}{$H+}
type
  TDosString = type AnsiString(866);

var
  Text: TDosString;
begin
  Text := PChar(#$D0#$96);
  WriteLn(Ord(Text[1]), ' ', Ord(Text[2]));
end.
