{$mode objfpc}{$H+}
type
  TPlain = record
    Tag: Byte;
  end align 32;
  TCounted = record
    Name: string;
  end align 64;

procedure Show;
var
  Plain: TPlain;
  Counted: TCounted;
begin
  Write(PtrUInt(@Plain) mod 32, PtrUInt(@Counted) mod 64, ' ');
end;

procedure Descend(Depth: Integer);
begin
  if Depth > 0 then
    Descend(Depth - 1);
  Show;
end;

begin
  Descend(4);
  WriteLn('aligned');
end.
