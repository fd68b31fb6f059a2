{ Through a procedural value, a variable need not have exactly its parameter's type. }
{$mode objfpc}
type
  TControl = class end;
  TButton = class(TControl) end;
  TMaker = procedure(var Control: TControl; var Count: Cardinal);

procedure Make(var Control: TControl; var Count: Cardinal);
begin
  Control := TButton.Create;
  Inc(Count);
end;

var
  Maker: TMaker = @Make;
  Button: TButton = nil;
  Count: LongInt = 1;
begin
  Maker(Button, Count);
  WriteLn(Button.ClassName, ' ', Count);
end.
