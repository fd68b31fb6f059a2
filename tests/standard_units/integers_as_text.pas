{ Integers and Booleans to text and back. }
program integers_as_text;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

var
  Small: LongInt;
  Unsigned: DWord;
  Large: Int64;
  Largest: QWord;
  Truth: Boolean;
begin
  Show('decimal', [IntToStr(Low(LongInt)), IntToStr(Low(Int64)), IntToStr(High(QWord)),
    UIntToStr(High(QWord)), UIntToStr(High(Cardinal))]);
  Show('hexadecimal', [IntToHex(LongInt(-2), 4), IntToHex(Int64(-2), 4), IntToHex(QWord(255), 12)]);
  Show('by width', [IntToHex(Int8(-2)), IntToHex(UInt8(2)), IntToHex(Int16(-2)), IntToHex(UInt16(2)),
    IntToHex(Int32(-2)), IntToHex(UInt32(2)), IntToHex(Int64(-2)), IntToHex(UInt64(2))]);
  Show('parse', [StrToInt('-$7F'), Int64(StrToDWord('4000000000')), Int64(StrToUInt('%101')),
    StrToInt64('-9223372036854775808'), StrToQWord('18446744073709551615'), StrToUInt64('&17')]);
  Show('try', [TryStrToInt(' 12', Small), Small, TryStrToDWord('13', Unsigned), Int64(Unsigned),
    TryStrToUInt('-1', Unsigned), TryStrToInt64('0x100000000', Large), Large,
    TryStrToQWord('14', Largest), Largest, TryStrToUInt64('18446744073709551616', Largest)]);
  Show('default', [StrToIntDef('x', 1), Int64(StrToDWordDef('', 2)), Int64(StrToUIntDef('3', 0)),
    StrToInt64Def('1 2', 4), StrToQWordDef('-', 5), StrToUInt64Def('6', 0)]);
  try
    StrToInt('12a');
  except
    ShowFailure;
  end;
  Show('packed decimal', [BCDToInt($1234)]);
  Show('Boolean', [BoolToStr(True), BoolToStr(False, True), BoolToStr(True, 'yes', 'no')]);
  Show('parse Boolean', [StrToBool('true'), StrToBool('0', FormatSettings), StrToBoolDef('?', True),
    StrToBoolDef('0.5', False, FormatSettings), TryStrToBool('False', Truth), Truth,
    TryStrToBool('perhaps', Truth, FormatSettings)]);
end.
