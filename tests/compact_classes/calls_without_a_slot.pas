{ %OPT=--compact-classes }
{ A call that could miss an override is refused, also where nothing reaches it. }
program calls_without_a_slot;
{$mode objfpc}{$H+}

type
  TPlain = class
    procedure Show;
  end;

  TNamed = class(TPlain)
    function ToString: string; override;
  end;

procedure TPlain.Show;
begin
  WriteLn(ToString); { error: `TObject.ToString` has no slot with --compact-classes }
end;

function TNamed.ToString: string;
begin
  Result := inherited ToString;
end;

var
  Anything: TObject;
  Named: TNamed;
  Bound: function: string of object;
begin
  WriteLn(Named.ToString);
  WriteLn(Named.GetHashCode); { error: --no-compact-classes }
  WriteLn(Anything.Equals(Named)); { error: a class that overrides it }
  Bound := @Anything.ToString; { error: --compact-classes }
  Anything.Dispatch(Named); { error: --compact-classes }
end.
