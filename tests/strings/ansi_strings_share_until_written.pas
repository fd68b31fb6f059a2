program AnsiStringsShareUntilWritten;
{$mode objfpc}{$H+}

procedure Share;
var
  A, B: string;
begin
  A := 'literal';
  WriteLn(StringRefCount(A));
  UniqueString(A);
  B := A;
  WriteLn(StringRefCount(A), ' ', Pointer(A) = Pointer(B));
  B[1] := 'L';
  WriteLn(A, ' ', B, ' ', StringRefCount(A), ' ', StringRefCount(B));
  B := A;
  SetLength(B, 3);
  WriteLn(A, ' ', B, ' ', StrLen(PChar(B)));
  B := A;
  B := B + '!';
  WriteLn(A, ' ', B);
  SetLength(B, 0);
  WriteLn(Pointer(B) = nil, ' ', PChar(B)^ = #0);
end;

procedure UseDestinationAsOperand;
var
  S: string;
  I: Integer;
begin
  S := StringOfChar('a', 2);
  S := S + S;
  S := 'b' + S;
  S := S + '-' + S;
  WriteLn(S);
  Insert(S, S, 2);
  WriteLn(S);
  S := Copy(S, 2, 6);
  WriteLn(S);
  SetString(S, PChar('abcdef') + 2, 3);
  WriteLn(S);
  S := '';
  for I := 1 to 5000 do
    S := S + Chr(Ord('a') + I mod 26);
  WriteLn(Length(S), ' ', Copy(S, 4990, MaxInt));
end;

procedure ClipRanges;
const
  Places: array[0..4] of Integer = (-1, 0, 2, 5, 6);
  Counts: array[0..2] of Integer = (-1, 2, MaxInt);
var
  Index, Count: Integer;
  Cut, Grown: string;
begin
  for Index in Places do
  begin
    Grown := 'abcde';
    Insert('+', Grown, Index);
    Write(Grown);
    for Count in Counts do
    begin
      Cut := 'abcde';
      Write(' [', Copy(Cut, Index, Count), ']');
      Delete(Cut, Index, Count);
      Write(Cut);
    end;
    WriteLn;
  end;
end;

procedure Compare(const A, B: string);
begin
  WriteLn(A = B, ' ', A < B, ' ', A >= B, ' ', Pos(A, B), ' ', Pos(A, B, 2));
end;

begin
  Share;
  UseDestinationAsOperand;
  ClipRanges;
  Compare('', '');
  Compare('', 'a');
  Compare('ab', 'abab');
  Compare('b', 'ab');
  Compare(#200, 'z');
  Compare('a'#0'b', 'a'#0'c');
  WriteLn(UpCase(string('mIxed 1')), ' ', LowerCase(string('mIXed 1')));
end.
