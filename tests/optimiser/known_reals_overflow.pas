{ %CPU=x86_64,i386 }
{ An operation raises even if the optimiser could work it out. }
{$mode objfpc}{$H+}
uses SysUtils;

var
  Huge: Double = 1e308;
  Outcome: Double;
  Small: Single;

function Square(X: Double): Double;
begin
  Result := X * X;
end;

procedure Attempt(Which: Integer);
var
  X: Double;
  I: Integer;
begin
  X := 10;
  case Which of
    1: Outcome := X * 1e308;
    2: Outcome := Huge + Huge;
    3: Outcome := Square(1e200);
    4: Small := Square(1e30);
    5:
      begin
        for I := 1 to 10 do
          X := X * X;
        Outcome := X;
      end;
  end;
end;

var
  Which: Integer;
begin
  for Which := 1 to 5 do
    try
      Attempt(Which);
      WriteLn(Outcome, Small);
    except
      on EMathError do WriteLn('raised');
    end;
end.
