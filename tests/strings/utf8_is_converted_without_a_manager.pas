program Utf8IsConvertedWithoutAManager;
{$mode objfpc}{$H+}

procedure ShowBytes(const S: RawByteString);
var
  C: Char;
begin
  for C in S do
    Write(HexStr(Ord(C), 2), ' ');
  WriteLn(StringCodePage(S));
end;

procedure ShowWords(const S: UnicodeString);
var
  C: WideChar;
begin
  for C in S do
    Write(HexStr(Ord(C), 4), ' ');
  WriteLn(Length(S));
end;

const
  Sample = 'a'#$C3#$A9#$E2#$82#$AC#$F0#$9F#$98#$80;

var
  Wide: UnicodeString;
  Points: UCS4String;
  Buffer: array[0..15] of Char;
  Room: Integer;

begin
  Wide := UTF8Decode(Sample);
  ShowWords(Wide);
  ShowBytes(UTF8Encode(Wide));
  ShowWords(UTF8Decode(#$80'a'#$C0#$80'b'#$ED#$A0#$80'c'#$F4#$90#$80#$80'd'#$C3));
  Points := UnicodeStringToUCS4String(Wide);
  WriteLn(Length(Points), ' ', HexStr(Points[3], 5), ' ', UCS4StringToUnicodeString(Points) = Wide);
  for Room in [1, 2, 4, 5, 7, 8] do
    Write(UnicodeToUtf8(@Buffer[0], Room, PWideChar(Wide), 3), ' ');
  WriteLn(UnicodeToUtf8(nil, 0, PWideChar(Wide), Length(Wide)));
  WriteLn(Utf8CodePointLen('e'#$CC#$81'x', 4, True), ' ', Utf8CodePointLen(#$E2#$82, 2, False), ' ',
    Utf8CodePointLen(#$E2#$82'a', 3, False), ' ', Utf8CodePointLen(#$F0#$9F#$98#$80, 9, False));
end.
