{ %SKIPTARGET=embedded }
{ Real code forgets the terminator in GetMem(Length(S)). Under fpc that harms no other block. }
{$mode objfpc}
var
  Blocks: array[1..300] of PChar;
  Grains, Index, Size: Integer;
  Intact: Boolean = True;
begin
  for Grains := 1 to 40 do
  begin
    Size := Grains * 16;
    for Index := 1 to High(Blocks) do
    begin
      case Index mod 3 of
        0: GetMem(Blocks[Index], Size);
        1: Blocks[Index] := AllocMem(Size);
        2: Blocks[Index] := ReAllocMemory(GetMem(Size div 2), Size);
      end;
      FillChar(Blocks[Index]^, Size, 'x');
    end;
    for Index := 1 to High(Blocks) do
      PWideChar(Blocks[Index] + Size)^ := #0;
    for Index := 1 to High(Blocks) do
    begin
      Intact := Intact and (Blocks[Index]^ = 'x');
      FreeMem(Blocks[Index]);
    end;
  end;
  WriteLn(Intact);
end.
