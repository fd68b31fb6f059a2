{ The temporary of `as`, of a conversion, and of a call that names its target lasts to the routine's end. }
{$mode delphi}
type
  IThing = interface
    ['{11111111-1111-1111-1111-111111111112}']
    function Me: IThing;
  end;

  TThing = class(TInterfacedObject, IThing)
    function Me: IThing;
    destructor Destroy; override;
  end;

function TThing.Me: IThing;
begin
  Result := Self;
end;

destructor TThing.Destroy;
begin
  WriteLn('freed');
end;

function Made: IThing;
begin
  Result := TThing.Create;
end;

procedure Asked;
var
  Thing: IThing;
begin
  Thing := TThing.Create as IThing;
  Thing := nil;
  Write('alive ');
end;

procedure Converted;
var
  Any: IUnknown;
begin
  Any := Made;
  Any := nil;
  Write('alive ');
end;

procedure Chained;
var
  Thing: IThing;
begin
  Thing := Made;
  Thing := Thing.Me;
  Thing := nil;
  Write('alive ');
end;

begin
  Asked;
  Converted;
  Chained;
end.
