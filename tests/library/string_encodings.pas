{ %SKIPTARGET=embedded }
{ Conversions between UTF-8, UTF-16, UTF-32 and single-byte code pages. }
program string_encodings;
{$mode objfpc}{$H+}{$codepage utf8}

uses
  {$ifdef unix}cwstring,{$endif} SysUtils;

type
  TWestern = type AnsiString(1252);
  TCyrillic = type AnsiString(1251);

procedure Bytes(const Title: string; const S: RawByteString);
var
  I: Integer;
begin
  Write(Title:14, ': cp', StringCodePage(S));
  for I := 1 to Length(S) do
    Write(' ', HexStr(Ord(S[I]), 2));
  WriteLn;
end;

procedure Units(const Title: string; const S: UnicodeString);
var
  C: WideChar;
begin
  Write(Title:14, ':');
  for C in S do
    Write(' ', HexStr(Ord(C), 4));
  WriteLn;
end;

var
  Wide: UnicodeString;
  Utf8: UTF8String;
  Western: TWestern;
  Cyrillic: TCyrillic;
  Raw: RawByteString;
  Points: UCS4String;
  Encoded: TBytes;
begin
  SetMultiByteConversionCodePage(CP_UTF8);
  Wide := 'Zoë€';
  Units('literal', Wide);
  Utf8 := UTF8String(Wide);
  Bytes('to UTF-8', Utf8);
  Western := Utf8;
  Bytes('to Western', Western);
  WriteLn('equal across code pages: ', Western = Utf8, ', lengths ', Length(Western),
    ' and ', Length(Utf8));
  Units('and back', UnicodeString(Western));

  Cyrillic := TCyrillic(UnicodeString('Юг'));
  Bytes('Cyrillic', Cyrillic);
  Utf8 := Western + Cyrillic;
  Bytes('joined', Utf8);
  Western := TWestern(UnicodeString(Utf8));
  Bytes('lossy', Western);

  Raw := Cyrillic;
  Bytes('raw keeps it', Raw);
  SetCodePage(Raw, 1252, False);
  Units('relabelled', UnicodeString(Raw));
  SetCodePage(Raw, CP_UTF8, True);
  Bytes('converted', Raw);
  Bytes('original', Cyrillic);
  Bytes('Copy', Copy(Cyrillic, 2, 1));

  Wide := 'a𝄞';
  Units('surrogates', Wide);
  Raw := UTF8Encode(Wide);
  Bytes('UTF8Encode', Raw);
  WriteLn('decodes again: ', UTF8Decode(Raw) = Wide);
  Points := UnicodeStringToUCS4String(Wide);
  WriteLn('code points: ', Length(Points) - 1, ', the last is ', HexStr(Points[1], 5));

  Encoded := TEncoding.BigEndianUnicode.GetBytes(Wide);
  WriteLn('big-endian: ', Length(Encoded), ' bytes, third is ', HexStr(Encoded[2], 2));
  Units('TEncoding', TEncoding.UTF8.GetString(TBytes.Create($C2, $BD, $21)));
  Wide := 'naïve café';
  WriteLn('Pos in UTF-16: ', Pos(UnicodeString('café'), Wide),
    ', in UTF-8: ', Pos(UTF8Encode(UnicodeString('café')), UTF8Encode(Wide)));
end.
