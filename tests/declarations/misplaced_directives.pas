{$mode objfpc}
program MisplacedDirectives;

type
  TShape = class
    procedure Draw; virtual; inline; { error: not allowed after `virtual` }
    procedure Move; abstract; virtual; { error: not allowed after `abstract` }
    procedure Size; forward; { error: not allowed on a method }
    procedure Show;
    constructor Create; inline; { error: on this constructor }
    procedure Both(var Message); message 1; message 2; { error: not allowed after `message` }
  end;

procedure TShape.Show; virtual; { error: outside the declaration of a type }
begin
end;

procedure Outer;
threadvar Counter: Integer; { error: not allowed in a routine }
resourcestring Title = 'x'; { error: not allowed in a routine }
var Shared: Integer; external name 'shared'; { error: a local variable }
  procedure Inner; external 'c'; { error: on a nested routine }
  operator + (A, B: TGuid): TGuid; begin end; { error: cannot be local }
begin
end;

var
  First, Second: Integer; cvar; { error: only one variable }
  Old: Integer platform platform; { error: given twice }

procedure Greet(Name: string[20]); { error: needs a type declaration }
begin
end;

begin
end.
