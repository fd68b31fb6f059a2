{ %SKIPTARGET=embedded }
{$mode objfpc}
type
  TPoint = record
    X, Y: Integer;
  end;
var
  Points: file of TPoint;
  Numbers: file of Int64;
  First, Second: TPoint;
  Number: Int64;
begin
  Assign(Points, ParamStr(0) + '.dat');
  Rewrite(Points);
  First.X := 1;
  First.Y := 0;
  Second.X := 2;
  Second.Y := 3;
  Write(Points, First, Second, First);
  WriteLn(FileSize(Points), ' ', FilePos(Points), ' ', Eof(Points));
  Seek(Points, 1);
  Read(Points, First);
  Truncate(Points);
  WriteLn(First.X, First.Y, ' ', FileSize(Points));
  Close(Points);
  Assign(Numbers, ParamStr(0) + '.dat');
  Reset(Numbers);
  Write(Numbers, 40 + First.X);
  Seek(Numbers, 0);
  Read(Numbers, Number);
  WriteLn(Number);
  Close(Numbers);
  Erase(Numbers);
end.
