{ %SKIPTARGET=embedded }
program CodePagesFollowTheDestination;
{$mode objfpc}{$H+}

{$ifdef unix}
uses
  CWString;
{$endif}

type
  TWestern = type AnsiString(1252);
  TCyrillic = type AnsiString(1251);

procedure Show(const S: RawByteString);
var
  C: Char;
begin
  Write(StringCodePage(S), ':');
  for C in S do
    Write(' ', HexStr(Ord(C), 2));
  WriteLn;
end;

var
  Western: TWestern;
  Cyrillic: TCyrillic;
  Utf8: UTF8String;
  Raw: RawByteString;

begin
  SetMultiByteConversionCodePage(CP_UTF8);
  Western := UnicodeString(WideChar($20AC)) + WideChar($E9);
  Cyrillic := UnicodeString(WideChar($416));
  Show(Western);
  Show(Cyrillic);
  Utf8 := Western;
  Show(Utf8);
  WriteLn(Utf8 = Western, ' ', Pos(Copy(Western, 2, 1), Utf8));
  Utf8 := Western + Cyrillic;
  Show(Utf8);
  Raw := Western + Western;
  Show(Raw);
  Raw := Western + Cyrillic + Western;
  Show(Raw);
  Raw := Western;
  SetCodePage(Raw, 1251, False);
  Show(Raw);
  Show(Western);
  Insert(Cyrillic, Utf8, 1);
  Show(Utf8);
  SetString(Cyrillic, PChar('ab'), 2);
  Show(Cyrillic);
end.
