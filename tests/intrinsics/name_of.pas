program name_of;
{$mode delphi}

type
  TColour = (Red, Green);
  TBox<T> = class
    Content: T;
    procedure Open(Wide: Boolean);
    property Inside: T read Content;
  end;

procedure TBox<T>.Open(Wide: Boolean);
begin
  WriteLn(NameOf(open), ' ', NameOf(WIDE), ' ', NameOf(Self.content));
end;

const
  Known = NameOf(TColour.green);

var
  Box: TBox<Integer>;
begin
  WriteLn(Known, ' ', NameOf(integer), ' ', NameOf(box.inside), ' ', NameOf(TBox<Byte>.content), ' ', NameOf(System.maxlongint));
  Box.Open(True);
end.
