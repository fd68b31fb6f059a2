{ %OPT=-g }
{ The nested types of these instances have the same descriptions, which LLVM merges. }
{$mode objfpc}{$modeswitch advancedrecords}
type
  generic TChain<T> = record
  type
    TFirst = record Count: Integer end;
    TSecond = record First: TFirst end;
    TThird = record Second: TSecond end;
    TFourth = record Third: TThird end;
  var
    Fourth: TFourth;
  end;
var
  OfByte: specialize TChain<Byte>;
  OfWord: specialize TChain<Word>;
  OfChar: specialize TChain<Char>;
  OfDouble: specialize TChain<Double>;
  OfSingle: specialize TChain<Single>;
  OfBoolean: specialize TChain<Boolean>;
  OfInt64: specialize TChain<Int64>;
  OfPointer: specialize TChain<Pointer>;
begin
  WriteLn(OfByte.Fourth.Third.Second.First.Count +
    OfWord.Fourth.Third.Second.First.Count +
    OfChar.Fourth.Third.Second.First.Count +
    OfDouble.Fourth.Third.Second.First.Count +
    OfSingle.Fourth.Third.Second.First.Count +
    OfBoolean.Fourth.Third.Second.First.Count +
    OfInt64.Fourth.Third.Second.First.Count +
    OfPointer.Fourth.Third.Second.First.Count);
end.
