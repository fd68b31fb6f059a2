{$mode objfpc}
type
  TFromOne = (One = 1, Two, Three);
  THandler = class
    procedure Handle(out Message); message 1; { error: one `var` parameter }
  end;
  IMagnitude = interface
    procedure Take; cdecl; external name 'abs'; { error: cannot be external }
  end;
  ILate = interface;
  {$interfaces corba}
  ILate = interface end; { error: under another }
var
  Nameless: object X: Byte end; { error: a type declaration of its own }
  Table: array[TFromOne] of Byte; { error: with gaps }
procedure THandler.Handle(out Message); begin end;
begin
end.
