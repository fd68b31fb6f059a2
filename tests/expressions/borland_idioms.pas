{ %SKIPTARGET=win64 }
{$mode delphi}
type
  IMarked = interface
    ['{00000007-0000-0000-0000-000000000000}']
  end;
  TPair = record
    A: Integer;
    constructor Create(Value: Integer);
    class operator Explicit(const Values: array of Integer): TPair;
  end;
  TBox = class
    Size: Integer;
  end;
  TSource = function: Integer;
const
  MarkedId = IMarked;

constructor TPair.Create(Value: Integer);
begin
  A := Value;
end;

class operator TPair.Explicit(const Values: array of Integer): TPair;
begin
  Result.A := Length(Values);
end;

procedure Take(Value: Integer); overload;
begin
  WriteLn('called');
end;

procedure Take(Source: TSource); overload;
begin
  WriteLn('passed');
end;

procedure Kinds(const Values: array of const);
begin
  WriteLn(Values[0].VType, ' ', Values[1].VInteger, ' ', Values[2].VType);
end;

var
  Pair: TPair;
  Box: TBox;
  Source: TSource;
  Id: TGuid;
  P: Pointer;
  Wide: WideChar;
  Letters: array[0..3] of Char;
  Numbers: array of Integer;
begin
  Id := MarkedId;
  P := 0;
  WriteLn(Id.D1, ' ', P = nil, ' ', Letters = nil);
  WriteLn(Pair.Create(4).A, Pair.A, TPair([5, 5, 500]).A);
  Take(Source);
  Kinds([Letters, 'A', WideString('w')]);
  Numbers := Concat(Concat([1], [2, 2]), [3]);
  WriteLn(Length(Numbers), LongBool(QWordBool(Int64(Length(Numbers)) shl 40)), 1 / 3:12:9);
  Wide := #$141;
  WriteLn(Char(Wide), Char(#$141), Ord(Char(WideChar(#200))));
  with Box do
  begin
    Box := TBox.Create;
    Size := 9;
  end;
  WriteLn(Box.Size);
end.
