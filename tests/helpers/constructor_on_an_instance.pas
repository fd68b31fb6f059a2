{ A helper's constructor that is called on an instance makes no new one. }
{$mode objfpc}
type
  TBox = class
    Size: Integer;
  end;

  TBoxHelper = class helper for TBox
    constructor OfSize(ASize: Integer);
  end;

constructor TBoxHelper.OfSize(ASize: Integer);
begin
  Size := ASize;
end;

var
  Box: TBox;
begin
  Box := TBox.OfSize(3);
  WriteLn(Box.Size);
  WriteLn(Box.OfSize(4) = Box, ' ', Box.Size);
  Box.Free;
end.
