{$mode objfpc}{$H+}
type
  TColour = (Red, Green, DeepBlue);
  TSparse = (Three = 3, Seven = 7);
var
  Short: ShortString = 'short';
  Long: AnsiString = 'long';
  Wide: UnicodeString = 'wide';
  Terminated: PChar = 'terminated';
  ZeroBased: array[0..5] of Char = 'ab'#0'cde';
  OneBased: array[1..3] of Char = 'xyz';
  Colour: TColour = Green;
  Sparse: TSparse = Seven;
  Flag: LongBool = True;
  Width: Integer = 8;
begin
  WriteLn(Short, '|', Long, '|', Wide, '|', Terminated, '|', ZeroBased, '|', OneBased);
  WriteLn(Short:Width, Long:Width, Wide:Width, Terminated:12, ZeroBased:4, OneBased:4, 'c':3);
  WriteLn(Colour, '|', Colour:8, '|', Sparse, '|', DeepBlue);
  WriteLn(Flag, ' ', False:7, ' ', WideChar('w'):2);
  WriteLn(Low(Int64), ' ', High(QWord), ' ', High(LongWord), ' ', -5:4, ' ', 12345:2, ' ', 0);
  WriteLn(Output, 'explicit');
  Write;
  WriteLn;
  WriteLn('wider than a ShortString':300);
end.
