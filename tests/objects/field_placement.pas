{ Where fields lie in packed, bit-packed and inherited structures. }
program field_placement;
{$mode objfpc}

type
  TAligned = packed record A: LongInt; B: Byte; end;
  TSkewed = packed record B: Byte; A: LongInt; end;
  TThreeBits = bitpacked array[0..9] of 0..7;
  TNibbles = bitpacked array[0..2] of 0..15;
  generic TAfterByte<T> = record First: Byte; Second: T; end;
  TParent = object A: LongInt; B: Byte; end;
  TChild = object(TParent) C: Byte; end;
  TPacked = packed class B: Byte; I: LongInt; end;

begin
  WriteLn(SizeOf(specialize TAfterByte<TAligned>), ' ', SizeOf(specialize TAfterByte<TSkewed>));
  WriteLn(SizeOf(specialize TAfterByte<TThreeBits>), ' ', SizeOf(specialize TAfterByte<TNibbles>));
  WriteLn(SizeOf(specialize TAfterByte<TGuid>));
  WriteLn(SizeOf(TChild), ' ', PtrUInt(@TChild(nil^).C));
  WriteLn(TPacked.InstanceSize - SizeOf(Pointer));
end.
