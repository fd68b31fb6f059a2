{$mode objfpc}{$H+}
program LiteralsAndPrecedence;

const
  Controls = ^M^j'a'^[;
  Pair: array(.1..2.) of Char = (^A, ^b);
  Grouped: array[0..1] of Integer = ((1 + 2) * 3, (4));
var
  &begin: Integer;
  Letter: Char;
  Cursor: ^Char;
begin
  WriteLn($FF, ' ', &17, ' ', %101, ' ', 1e2:0:0, ' ', 2.:0:1, ' ', 1.5E-1:0:2);
  WriteLn('it''s', #32#$41#&102, '' + '''');
  WriteLn(Length(Controls), ' ', Ord(Controls[2]), ' ', Ord(Controls[4]), ' ', Ord(Pair(.2.)));
  WriteLn(Grouped[0], ' ', Grouped[1]);
  &begin := 1 << 4 + 1;
  &begin *= 2;
  WriteLn(&begin, ' ', -7 mod 4, ' ', 2 + 3 * 4 - 1, ' ', not False and False, ' ', 64 >> 2);
  Letter := ^C;
  Cursor := @Letter;
  case Cursor^ of
    ^A..^B: WriteLn('low');
    ^C: WriteLn('three');
  otherwise
    WriteLn('other');
  end;
  { a { nested } comment } (* and (* another *) *) // and a line's
  WriteLn('{not a comment}');
end. The rest is not read: {
