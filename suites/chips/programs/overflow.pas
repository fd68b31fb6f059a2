program Overflow;

{$mode objfpc}{$H+}

uses
  SysUtils;

var
  Kept: string;

function Descend(Level: LongInt): string;
begin
  Result := IntToStr(Level) + Descend(Level + 1);
end;

begin
  Kept := StringOfChar('k', 3);
  try
    Descend(0);
  except
    on Failure: EStackOverflow do
      WriteLn(Format('%s %s', [Failure.ClassName, Kept]));
  end;
  Descend(0);
end.
