{ %SKIPTARGET=win64 }
{ Text of two-byte characters. Its letter case comes from unit FpWideString. }
program wide_text;
{$mode objfpc}{$H+}

uses
  UnicodeDucet, FpWideString, SysUtils, Showing;

var
  Wide: WideString;
  Text: UnicodeString;
  Buffer: array[0..31] of WideChar;
  Count: Integer;
begin
  Wide := ' aB'#$00E9#$0416' ';
  Text := Wide;
  Show('trim', [Trim(Wide), TrimLeft(Wide), TrimRight(Wide), Trim(Text), TrimLeft(Text), TrimRight(Text)]);
  Show('case', [UpperCase(Text), LowerCase(Text), WideUpperCase(Wide), WideLowerCase(Wide),
    UnicodeUpperCase(Text), UnicodeLowerCase(Text)]);
  Show('wide order', [WideCompareStr('a', 'B') < 0, WideCompareText('b', 'B'), WideSameStr('a', 'A'),
    WideSameText('a', 'A')]);
  Show('unicode order', [UnicodeCompareStr('a', 'B') < 0, UnicodeCompareText('b', 'B'),
    UnicodeSameStr('a', 'A'), UnicodeSameText('a', 'A')]);
  Show('wide format', [WideFormat('%s|%4d', [Wide, 7]), WideFormat('%.2f', [1.5], FormatSettings)]);
  Show('unicode format', [UnicodeFormat('%s|%x', [Text, 255]), UnicodeFormat('%n', [1234.5], FormatSettings)]);
  Text := '<%d>';
  Count := WideFormatBuf(Buffer, 31, Text[1], 4, [1]);
  Count := Count + WideFormatBuf(Buffer[Count], 9, Text[1], 4, [2], FormatSettings);
  Count := Count + UnicodeFormatBuf(Buffer[Count], 9, Text[1], 4, [3]);
  Count := Count + UnicodeFormatBuf(Buffer[Count], 9, Text[1], 4, [4], FormatSettings);
  Show('buffer', [Hex(Buffer, 2 * Count)]);
  WideFmtStr(Wide, '%d', [5]);
  WideFmtStr(Wide, Wide + '%d', [6], FormatSettings);
  UnicodeFmtStr(Text, '%d', [7]);
  UnicodeFmtStr(Text, Text + '%d', [8], FormatSettings);
  Show('into a variable', [Wide, Text]);
  Wide := WideStringReplace('aXbx', 'x', '-', [rfReplaceAll, rfIgnoreCase], Count);
  Show('wide replace', [Wide, Count, WideStringReplace('axbx', 'x', '', [])]);
  Text := UnicodeStringReplace('aXbx', 'x', '-', [rfReplaceAll], Count);
  Show('unicode replace', [Text, Count, UnicodeStringReplace('axbx', 'x', '', [])]);
  Show('characters', [CharInSet(WideChar('a'), ['a']), IsLeadChar(WideChar($D800)), ByteLength(Text)]);
  Show('bytes', [Hex(BytesOf(Text)), Hex(BytesOf(WideChar('a'))), StringOf(TBytes.Create(65, 66)),
    Hex(WideBytesOf(Text)), WideStringOf(TBytes.Create(65, 0, 22, 4))]);
end.
