{ %OPT=--fpc-source=main }
{$mode delphi}
procedure ShowRoom(var Text: ShortString);
begin
  WriteLn(High(Text));
end;

{$push}{$P-}
procedure ShowFixedRoom(var Text: ShortString);
begin
  WriteLn(High(Text));
end;
{$pop}

procedure ShowRoomAgain(var Text: ShortString);
begin
  WriteLn(High(Text));
end;

var
  Short: string[7];
  Long: ShortString;
  Big, One: Single;
begin
  ShowRoom(Short);
  ShowFixedRoom(Long);
  ShowRoomAgain(Short);
  Big := 16777216;
  One := 1;
  WriteLn(Trunc(Big + One));
  {$ifdef NOTHING}
  WriteLn('first');
  {$elseif defined(FPC)}
  WriteLn('second');
  {$endif}
end.
