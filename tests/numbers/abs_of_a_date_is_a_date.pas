{ Abs, Sqr and Sqrt keep a type that was declared with `type`. }
{$mode objfpc}
type
  TMetres = type Single;

procedure Show(Value: TDateTime); overload; begin WriteLn('date ', Value:0:1); end;
procedure Show(Value: Double); overload; begin WriteLn('double ', Value:0:1); end;
procedure Measure(Value: TMetres); overload; begin WriteLn('metres ', Value:0:1); end;
procedure Measure(Value: Single); overload; begin WriteLn('single ', Value:0:1); end;

var
  Date: TDateTime = 4;
  Plain: Double = 4;
  Length: TMetres = 9;
begin
  Show(Abs(Date));
  Show(Sqr(Date));
  Show(Sqrt(Date));
  Show(Abs(Plain));
  Measure(Sqrt(Length));
  WriteLn(Trunc(Date), ' ', Round(Length));
end.
