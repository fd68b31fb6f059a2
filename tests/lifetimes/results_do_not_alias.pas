{ A function never builds its result in a variable that it can also see. }
{$mode objfpc}{$H+}
type
  TPair = array[0..7] of LongInt;
var
  Shared: string;

function Wrapped(const S: string): string;
begin
  Result := '<';
  Result := Result + S + Shared + '>';
end;

function Failing: string;
begin
  Result := 'partial';
  raise TObject.Create;
end;

function Flipped(const P: TPair): TPair;
begin
  Result[0] := P[1];
  Result[1] := P[0];
end;

procedure Run;
var
  Local: string;
  Pair: TPair;
begin
  Local := 'l';
  Local := Wrapped(Local);
  WriteLn(Local);
  try
    Local := Failing;
  except
    WriteLn(Length(Local) > 0);
  end;
  Pair[0] := 1;
  Pair[1] := 2;
  Pair := Flipped(Pair);
  WriteLn(Pair[0], Pair[1]);
end;

begin
  Shared := 's';
  Shared := Wrapped('');
  WriteLn(Shared);
  Run;
end.
