{ Nested routines reach every kind of variable around them, at any depth. }
{$mode objfpc}{$H+}{$modeswitch nestedprocvars}
type
  TVisitor = procedure(N: LongInt) is nested;

procedure Each(Visit: TVisitor);
begin
  Visit(1);
  Visit(2);
end;

procedure Global(N: LongInt);
begin
  Write('global ', N, ' ');
end;

function Outer(Prefix: string; var Total: LongInt; Names: array of string): string;
var
  Cells: array[1..2] of LongInt;
  Depth: Byte;

  procedure Middle(Level: LongInt);
  var
    Own: string;

    procedure Inner(N: LongInt);
    begin
      Own := Own + Names[High(Names)];
      Names[0] := 'changed';
      Cells[N] := Level * 10 + N;
      Inc(Total, N);
      Inc(Depth);
    end;

  begin
    Each(@Inner);
    if Level < 2 then
      Middle(Level + 1);
    Result := Result + Prefix + Own;
  end;

begin
  Result := '';
  Depth := 0;
  Middle(1);
  WriteLn(Cells[1], ' ', Cells[2], ' ', Depth, ' ', Names[0]);
end;

var
  Total: LongInt = 0;
  Names: array[0..1] of string = ('a', 'b');
begin
  WriteLn(Outer('-', Total, Names));
  WriteLn(Total, ' ', Names[0]);
  Each(@Global);
  WriteLn;
end.
