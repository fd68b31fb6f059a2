{$mode objfpc}{$H+}{$modeswitch advancedrecords}
program ArraysAndHiddenOperators;

type
  TCell = record
    Value: Integer;
    class operator = (Left, Right: TCell): Boolean;
  end;

class operator TCell.= (Left, Right: TCell): Boolean;
begin
  WriteLn('the record''s operator');
  Result := True;
end;

operator = (const Left, Right: TCell): Boolean;
begin
  WriteLn('the global operator');
  Result := False;
end;

procedure Take(const Letters: array of WideChar);
begin
  WriteLn('an open array of ', Length(Letters));
end;

procedure Take(const Letters: UnicodeString);
begin
  WriteLn('a string');
end;

var
  Wide: array[0..9] of WideChar;
  Buffer: array[0..3] of Char;
  Cell: TCell;
begin
  Take(Wide);
  Buffer := PChar('a'#0'cdef');
  WriteLn(Buffer[2], Buffer[3]);
  Cell.Value := 1;
  WriteLn(Cell = Cell);
end.
