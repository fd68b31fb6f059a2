{ %SKIPTARGET=embedded }
{$mode iso}
program Standard(Output);
label 1, 2;
type
  Shape = record
    case Kind: Integer of
      1: (Radius: Integer);
      2, 3: (case Filled: Boolean of False: (); True: (Colour: Char))
  end;
var
  P: ^Shape;
  Numbers: file of Integer;
  Lines: Text;
  A, B: Integer;

procedure Escape(Depth: Integer);
begin
  if Depth = 0 then
    goto 2;
  Escape(Depth - 1)
end;

begin
  New(P, 3, True);
  WriteLn(P^.Kind, P^.Filled);
  Rewrite(Numbers, 'numbers.tmp');
  Write(Numbers, 7);
  Reset(Numbers);
  Read(Numbers, A);
  WriteLn(A);
  Rewrite(Lines);
  WriteLn(Lines, '0x1F-3');
  Reset(Lines);
  Read(Lines, A, B);
  WriteLn(A, B);
  Escape(3);
1: WriteLn('skipped');
2: WriteLn('landed')
end.
