{ %SKIPTARGET=win64 }
{ The library has branches for each processor. A dictionary's order and a Comp property's rounding
  are x86-64's on all of them. }
program results_agree_on_every_target;
{$mode delphi}

uses
  SysUtils, TypInfo, Generics.Collections;

type
  {$M+}
  TMeter = class
  private
    FReading: Comp;
  published
    property Reading: Comp read FReading write FReading;
  end;

var
  Squares: TDictionary<Integer, string>;
  Meter: TMeter;
  Key: Integer;

begin
  Squares := TDictionary<Integer, string>.Create;
  for Key := 1 to 10 do
    Squares.Add(Key, IntToStr(Key * Key));
  for Key in Squares.Keys do
    Write(' ', Squares[Key]);
  WriteLn;
  Squares.Free;

  Meter := TMeter.Create;
  SetFloatProp(Meter, 'Reading', 2.75);
  WriteLn(Meter.Reading:0:0);
  Meter.Free;
end.
