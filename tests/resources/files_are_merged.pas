{ Each .res file numbers its icon and cursor images from 1, and has one text of the same block of
  strings. Every group keeps its own images, and the block gets both texts. }
{$mode objfpc}{$H+}
{$ifdef WINDOWS}
uses
  Windows;
{$endif}
{$R merged_first.res}
{$R merged_second.res}

procedure Show(const Name: string; GroupKind, ImageKind, Skip: PtrUInt);
var
  Group: PByte;
  Image: TFPResourceHandle;
  Id: Word;
  Data: PChar;
begin
  Group := LockResource(LoadResource(HInstance, FindResource(HInstance, PChar(Name), PChar(GroupKind))));
  Id := PWord(Group + 18)^;
  Image := FindResource(HInstance, PChar(PtrUInt(Id)), PChar(ImageKind));
  Data := LockResource(LoadResource(HInstance, Image));
  WriteLn(Name, ' has the image ', Data[Skip + 40], Data[Skip + 41], Data[Skip + 42]);
end;

procedure ShowStrings;
var
  Block: PWideChar;
  Index: Integer;
begin
  Block := LockResource(LoadResource(HInstance, FindResource(HInstance, PChar(1), RT_STRING)));
  for Index := 0 to 15 do
  begin
    if Block^ <> #0 then
      WriteLn(Index, ': ', WideCharLenToString(Block + 1, Ord(Block^)));
    Inc(Block, 1 + Ord(Block^));
  end;
end;

begin
  ShowStrings;
  Show('FIRSTICON', 14, 3, 0);
  Show('SECONDICON', 14, 3, 0);
  Show('FIRSTCURSOR', 12, 1, 4);
  Show('SECONDCURSOR', 12, 1, 4);
end.
