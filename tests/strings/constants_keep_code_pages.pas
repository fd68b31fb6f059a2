{$mode objfpc}{$H+}{$codepage cp850}
type
  TCyrillic = type AnsiString(1251);
const
  Tagged = UTF8String(#132);
  Converted: TCyrillic = 'a'#245;
resourcestring
  Greeting = 'hello';
const
  Short: ShortString = Greeting;

procedure Show(const S: RawByteString);
var
  C: Char;
begin
  Write(StringCodePage(S), ':');
  for C in S do
    Write(' ', Ord(C));
  WriteLn;
end;

procedure Pick(const S: UTF8String); overload;
begin
  WriteLn('UTF-8');
end;

procedure Pick(const S: AnsiString); overload;
begin
  WriteLn('Ansi');
end;

procedure Capitalise(var Letters: array of Char);
begin
  Letters[0] := UpCase(Letters[0]);
end;

var
  S: string;
  Letters: array[0..4] of Char;
begin
  Show('ab');
  Show(Tagged);
  Show(Converted);
  Show(TCyrillic(#132'x'));
  WriteLn(Ord(WideChar(#196)));
  Pick(Short);
  S := 'shared';
  Capitalise(S[2..3]);
  ReadStr(S, Letters);
  WriteLn(S, ' ', Letters);
end.
