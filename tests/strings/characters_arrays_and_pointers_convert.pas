{ %SKIPTARGET=win64 }
program CharactersArraysAndPointersConvert;
{$mode objfpc}{$H+}

var
  FromZero: array[0..5] of Char;
  FromOne: array[1..6] of Char;
  WideFromZero: array[0..5] of WideChar;
  S: string;
  Short: ShortString;
  Wide: UnicodeString;
  P: PChar;
  C: Char;
  W: WideChar;

begin
  S := 'abc';
  FromZero := S;
  FromOne := S;
  WideFromZero := S;
  S := FromZero;
  Short := FromOne;
  Wide := WideFromZero;
  WriteLn(Length(S), ' ', Length(Short), ' ', Length(Wide));
  S := 'longer than six';
  FromZero := S;
  S := FromZero;
  WriteLn(S);
  P := nil;
  S := P;
  Short := P;
  WriteLn(Length(S), ' ', Length(Short), ' ', StrLen(P));
  P := 'pointer';
  Wide := P;
  Short := PWideChar(Wide);
  WriteLn(Short, ' ', StrPas(P + 3), ' ', Length(P));
  C := #200;
  W := C;
  Wide := W;
  Wide := Wide + WideChar($20AC) + 'x';
  S := Wide;
  WriteLn(Ord(W), ' ', Ord(S[1]), ' ', Copy(S, 2, 2));
  Insert(UnicodeString('--'), Wide, 3);
  Delete(Wide, 1, 2);
  WriteLn(Wide, ' ', Pos('x', Wide), ' ', Pos(UnicodeString('-x'), Wide), ' ', Wide = '--x', ' ', Wide < '-.');
  WriteLn(WideCharLenToString(StringToWideChar('truncated', @WideFromZero[0], 6), 5));
end.
