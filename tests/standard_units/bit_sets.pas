{ TBits. }
program bit_sets;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

procedure ShowBits(const Topic: string; Bits: TBits);
var
  Index: Integer;
begin
  Write(Topic, ':');
  for Index := 0 to Bits.Size - 1 do
    if Bits[Index] then
      Write(' ', Index);
  WriteLn;
end;

var
  Bits, Mask: TBits;
begin
  Bits := TBits.Create(40);
  Mask := TBits.Create;
  Mask.Grow(40);
  Mask[0] := True;
  Mask.SetOn(31);
  Mask.SetOn(35);
  Bits.CopyBits(Mask);
  Show('equal', [Bits.Equals(Mask), Bits.Equals(TObject(Mask)), Bits.GetFSize, Bits.OpenBit]);
  Bits.Clear(31);
  Bits.SetOn(7);
  Bits.XorBits(Mask);
  ShowBits('xor', Bits);
  Bits.OrBits(Mask);
  ShowBits('or', Bits);
  Show('found', [Bits.FindFirstBit(True), Bits.FindNextBit, Bits.FindNextBit, Bits.FindPrevBit]);
  Bits.SetIndex(31);
  Show('from 31', [Bits.FindNextBit]);
  Bits.NotBits(Mask);
  ShowBits('not', Bits);
  Bits.AndBits(Mask);
  ShowBits('and', Bits);
  Mask.ClearAll;
  Mask.Size := 3;
  try
    Mask.Get(-1);
  except
    ShowFailure;
  end;
  Mask.Free;
  Bits.Free;
end.
