{ A translator sees the texts of every unit, not only those that the code reaches. }
{$mode objfpc}{$H+}
uses SysUtils;
resourcestring
  Unused = 'never read';
var
  Count: Integer;

function Visit(Name, Value: AnsiString; Hash: LongInt; Argument: Pointer): AnsiString;
begin
  Inc(Count);
  if (Value = 'never read') or (Name = 'sysconst.slongmonthnamejan') or (Name = 'sysconst.svarnotarray') then
    WriteLn(Value);
  Result := '';
end;

begin
  SetResourceStrings(@Visit, nil);
  WriteLn(Count);
end.
