{ %SKIPTARGET=embedded }
{ An empty list has an address, and a copy may be larger than the stack. }
{$mode objfpc}{$H+}

function HasAddress(const Items: array of const): Boolean;
begin
  Result := @Items[0] <> nil;
end;

function Last(Items: array of string; Raises: Boolean): string;
begin
  Items[0] := 'changed';
  if Raises then
    raise TObject.Create;
  Result := Items[High(Items)];
end;

var
  Items: array of string;
  Used: PtrUInt;
begin
  WriteLn(HasAddress([]));
  SetLength(Items, 3000000);
  Items[High(Items)] := 'last';
  Used := GetFPCHeapStatus.CurrHeapUsed;
  WriteLn(Last(Items, False), ' [', Items[0], ']');
  try
    Last(Items, True);
  except
    WriteLn('raised');
  end;
  WriteLn(GetFPCHeapStatus.CurrHeapUsed < Used + 100000);
end.
