{ %SKIPTARGET=win64 }
{ Format and its relatives, and SScanf. }
program format_strings;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

const
  Pattern: string = '<%d>';

var
  Buffer: array[0..31] of Char;
  Text: string;
  Count, Number: Integer;
  Value: Extended;
begin
  Show('integers', [Format('%d|%5d|%-5d|%.4d|%u|%x|%d|%u', [1, 2, 3, -4, 5, 255, Low(Int64), High(QWord)])]);
  Show('reals', [Format('%.3f|%.4e|%.6g|%n|%m', [1.0625, 12345.5, 0.25, 1234567.5, Currency(9.5)])]);
  Show('text', [Format('%s|%5s|%.2s|%s|%s|%%', ['c', 'ab', 'abc', PChar('p'), UnicodeString('wide')])]);
  Show('places', [Format('%1:d %0:d %2:*.*f', [1, 2, 8, 2, 0.5], FormatSettings)]);
  Count := FormatBuf(Buffer, 31, Pattern[1], 4, [1]);
  Count := Count + FormatBuf(Buffer[Count], 2, Pattern[1], 4, [2], FormatSettings);
  Show('buffer', [Copy(Buffer, 1, Count)]);
  Show('terminated', [StrFmt(Buffer, '%d', [3])]);
  Show('terminated', [StrFmt(Buffer, '%d', [4], FormatSettings)]);
  Show('bounded', [StrLFmt(Buffer, 2, '%d', [567])]);
  Show('bounded', [StrLFmt(Buffer, 9, '%d', [567], FormatSettings)]);
  FmtStr(Text, '%d', [8]);
  FmtStr(Text, Text + '%d', [9], FormatSettings);
  Show('into a variable', [Text]);
  Count := SScanf('12 word 2.5', '%d %s %f', [@Number, @Text, @Value]);
  Show('scan', [Count, Number, Text, Value]);
  try
    Format('%d', ['text']);
  except
    ShowFailure;
  end;
end.
