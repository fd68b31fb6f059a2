{ An instance sees the operators and helpers that its module declares after the generic. }
{$mode objfpc}{$modeswitch typehelpers}
program LaterOperatorsAndHelpers;

generic function Doubled<T>(const Value: T): Integer;
begin
  Result := (Value + Value).Size;
end;

type
  TLength = record
    Metres: Integer;
  end;

  TLengthHelper = type helper for TLength
    function Size: Integer;
  end;

function TLengthHelper.Size: Integer;
begin
  Result := Metres;
end;

operator + (const A, B: TLength): TLength;
begin
  Result.Metres := A.Metres + B.Metres;
end;

const
  Pole: TLength = (Metres: 21);
begin
  WriteLn(specialize Doubled<TLength>(Pole));
end.
