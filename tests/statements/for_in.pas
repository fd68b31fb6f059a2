{$mode objfpc}{$H+}{$modeswitch advancedrecords}
type
  TShade = (Red, Green, Blue);
  TCountdown = class
    Left: Integer;
    function MoveNext: Boolean;
    destructor Destroy; override;
    property Current: Integer read Left;
  end;
  TLaunch = record
    From: Integer;
    function GetEnumerator: TCountdown;
  end;
function TCountdown.MoveNext: Boolean; begin Dec(Left); Result := Left >= 0 end;
destructor TCountdown.Destroy; begin WriteLn('freed') end;
function TLaunch.GetEnumerator: TCountdown; begin Result := TCountdown.Create; Result.Left := From end;
const
  Grid: array[1..2, 1..2] of Integer = ((1, 2), (3, 4));
var
  Shade: TShade;
  Number: Integer;
  Letter: Char;
  Name: string;
  Launch: TLaunch = (From: 5);
begin
  for Shade in TShade do Write(Shade, ' ');
  for Shade in [Blue, Red] do Write(Shade, ' ');
  for Number in [3, 1, 2] do Write(Number, ' ');
  for Number in Grid do Write(Number, ' ');
  for Letter in 'abc' do Write(Letter, ' ');
  for Name in ['one', 'two'] do Write(Name, ' ');
  WriteLn;
  for Number in Launch do
    if Number = 2 then Break else Write(Number, ' ');
end.
