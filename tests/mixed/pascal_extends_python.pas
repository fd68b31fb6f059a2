{ Pascal overrides a Python class's constructor and methods, and each catches the other's exceptions. }
program PascalExtendsPython;

{$mode objfpc}{$H+}

uses
  figures;

type
  TRefusal = class
  end;

  TTriangle = class(Figure)
    constructor Create(ASize: Int64); override;
    function area: Int64; override;
  end;

constructor TTriangle.Create(ASize: Int64);
begin
  inherited Create(ASize * 2);
  &label := 'triangle';
end;

function TTriangle.area: Int64;
begin
  if size = 0 then
    raise TRefusal.Create;
  Result := size * size div 2;
end;

begin
  WriteLn(build(TTriangle, 2).describe, ', ', build(Square, SIDES).describe);
  WriteLn(safely(build(TTriangle, 0)));
  try
    build(Square, -1);
  except
    on Error: BadSize do
      WriteLn(Error.ClassName, ': ', Error.ToString);
  end;
  WriteLn(overflow(10) > 1e308);
end.
