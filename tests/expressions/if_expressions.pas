{ Only the chosen branch is evaluated, and the result has a type that suits both. }
program if_expressions;
{$mode delphi}

type
  TAnimal = class end;
  TCat = class(TAnimal) end;
  TDog = class(TAnimal) end;
  TPoint = record
    X, Y: Integer;
  end;
  TReading = reference to function: Integer;
  TNumbers = array of Integer;

function Loud(const Text: string): string;
begin
  Write('[', Text, ']');
  Result := Text;
end;

function Point(X, Y: Integer): TPoint;
begin
  Result.X := X;
  Result.Y := Y;
end;

procedure Show(Flag: Boolean; Small: Byte; Signed: ShortInt; Short: ShortString);
const
  Folded = if SizeOf(Byte) = 1 then 'one' else 'more';
begin
  WriteLn(if Flag then Loud('yes') else Loud('no') + '!', ' ', Folded);
  WriteLn(if Flag then Small else Signed, ' ', (if Flag then 1 else 2.5):0:1, ' ', 1 + if Flag then 1 else 2 + 10);
  WriteLn(if Flag then 'c' else Short, ' ', (if Flag then Point(1, 2) else Point(3, 4)).Y);
  var Animal := if Flag then TCat.Create else TDog.Create;
  WriteLn(Animal.ClassName, ' ', Animal is not TCat, ' ', Small not in [1..9], ' ', (if Flag then nil else Animal) = nil);
  Animal.Free;
  var Numbers: TNumbers := if Flag then [300, 400] else nil;
  var Reading: TReading := if Flag then function: Integer begin Result := Small; end else nil;
  WriteLn(Length(Numbers), ' ', Assigned(Reading), ' ', 3 in (if Flag then [1..3] else [200]));
end;

begin
  Show(True, 200, -1, 'short');
  Show(False, 5, -1, 'short');
end.
