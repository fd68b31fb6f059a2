{ %CPU=i386 }
{$mode objfpc}
type
  TWide = record
    Value: Int64;
  end;
  TCaller = procedure(First: LongInt; Wide: TWide); cdecl;

procedure Words(First, Low, High: LongInt); cdecl;
begin
  WriteLn(First, ' ', Low, ' ', High);
end;

var
  Wide: TWide = (Value: $300000002);
  Code: CodePointer = @Words;
begin
  TCaller(Code)(1, Wide);
end.
