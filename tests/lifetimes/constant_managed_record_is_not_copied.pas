{ It would fit a register, but only Assign may copy it. }
program constant_managed_record_is_not_copied;
{$mode delphi}

type
  TAnchor = record
    Home: Pointer;
    class operator Initialize(out Dest: TAnchor);
    class operator Assign(var Dest: TAnchor; const [ref] Source: TAnchor);
  end;

class operator TAnchor.Initialize(out Dest: TAnchor); begin Dest.Home := @Dest; end;
class operator TAnchor.Assign(var Dest: TAnchor; const [ref] Source: TAnchor); begin Write('assigned '); end;

procedure Constant(const Anchor: TAnchor); begin WriteLn(Anchor.Home = @Anchor); end;
procedure Value(Anchor: TAnchor); begin WriteLn(Anchor.Home = @Anchor); end;
function Made: TAnchor; begin end;

var
  Anchor: TAnchor;
begin
  Constant(Anchor);
  Value(Anchor);
  Constant(Made);
end.
