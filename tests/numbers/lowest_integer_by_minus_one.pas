{ %CPU=x86_64 }
{ The quotient does not fit. That is a fault at the width of a register, and wraps below it. }
{$mode objfpc}{$H+}
uses SysUtils;

function Divided(A, B: Int64; WantsRest: Boolean): string;
begin
  try
    if WantsRest then
      Result := IntToStr(A mod B)
    else
      Result := IntToStr(A div B);
  except
    on E: Exception do Result := E.ClassName;
  end;
end;

function Narrow(A, B: LongInt): LongInt;
begin
  Result := A div B + A mod B;
end;

begin
  WriteLn(Divided(Low(Int64), -1, False), ' ', Divided(Low(Int64), -1, True));
  WriteLn(Divided(Low(Int64), 2, False), ' ', Divided(High(Int64), -1, False));
  WriteLn(Narrow(Low(LongInt), -1));
end.
