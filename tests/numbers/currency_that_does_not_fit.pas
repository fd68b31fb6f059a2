{ %SKIPTARGET=win64 }
{ %CPU=x86_64,i386 }
{ The x87 computes Currency with room to spare, and raises at the statement whose result does not
  fit. The target keeps its value. }
{$mode objfpc}{$H+}
uses SysUtils;

var
  Large, Target: Currency;
  Count: Int64;
  Narrow: Double;
  Wide, Probe: Extended;

procedure Attempt(Which: Integer);
begin
  case Which of
    1: Target := Large + Large;
    2: Target := -Large - Large;
    3: Target := Large * 2;
    4: Target := Count;
    5: Target := Large + Count;
    6: Target := Sqrt(Sqrt(Sqrt(Sqrt(Wide))));
    7: Narrow := Wide;
    8: Target := Large + Large - Large;
    9: Target := (Large + Large) / 4;
    10: Target := Large - Count;
    11: Target := Ord(Large + Large > Large) + Ord(Large < Count);
  end;
  { fpc sees the fault only at the next x87 instruction. }
  Probe := Sin(Which);
end;

var
  Which: Integer;
begin
  Large := 900000000000000 + ParamCount;
  Count := 1000000000000000 + ParamCount;
  Wide := 1e4000 + ParamCount;
  for Which := 1 to 11 do
  begin
    Target := 12.5;
    Narrow := 12.5;
    try
      Attempt(Which);
    except
      on EMathError do Write('raised ');
    end;
    WriteLn(Target:0:2, ' ', Narrow:0:2);
  end;
end.
