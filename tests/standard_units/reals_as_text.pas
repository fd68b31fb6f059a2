{ %SKIPTARGET=win64 }
{ Reals and money to text and back, with no more digits than a Double has. }
program reals_as_text;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

const
  Values: array[0..5] of Double = (0, 0.125, -1234.5678, 1e15, 2.5e-7, 1.25e100);

var
  German: TFormatSettings;
  Style: TFloatFormat;
  Value: Double;
  Short: Single;
  Long: Extended;
  Money: Currency;
  Count: Comp;
  Whole: Int64;
  Buffer: array[0..63] of Char;
  Digits: TFloatRec;

procedure ShowBuffer(const Topic: string; Length: Integer);
begin
  Buffer[Length] := #0;
  Show(Topic, [PChar(Buffer)]);
end;

procedure ShowDigits;
begin
  Show('digits', [PChar(Digits.Digits), Digits.Exponent, Digits.Negative]);
end;

begin
  German := FormatSettings;
  German.DecimalSeparator := ',';
  German.ThousandSeparator := '.';
  for Value in Values do
    Show('Double', [FloatToStr(Value), FloatToStr(Value, German), FloatToStrF(Value, ffExponent, 8, 2),
      FloatToStrF(Value, ffGeneral, 6, 2, German), FormatFloat('0.000E+00', Value)]);
  Value := 1234.5678;
  Short := 1234.5;
  Money := -1234.5678;
  Count := 123456;
  Whole := 654321;
  for Style in TFloatFormat do
  begin
    Show('real', [FloatToStrF(Value, Style, 9, 2), FloatToStrF(Short, Style, 7, 2),
      FloatToStrF(Short, Style, 7, 2, German)]);
    { The library counts on an Extended's four digits of exponent for these. }
    if Style = ffExponent then
      Continue;
    Show('whole', [FloatToStrF(Count, Style, 9, 2), FloatToStrF(Count, Style, 9, 2, German),
      FloatToStrF(Whole, Style, 9, 2), FloatToStrF(Whole, Style, 9, 2, German)]);
    Show('money', [FloatToStrF(Money, Style, 9, 2), FloatToStrF(Money, Style, 9, 2, German),
      CurrToStrF(Money, Style, 3), CurrToStrF(Money, Style, 3, German)]);
  end;
  Show('plain', [FloatToStr(Short), FloatToStr(Short, German), FloatToStr(Money), FloatToStr(Money, German),
    FloatToStr(Count), FloatToStr(Count, German), FloatToStr(Whole), FloatToStr(Whole, German),
    CurrToStr(Money), CurrToStr(Money, German)]);
  Show('pattern', [FormatFloat('#,##0.00;(0.0);zero', -Value), FormatFloat('#,##0.00', Value, German),
    FormatCurr('0.00 "EUR"', Money), FormatCurr(',0.000', Money, German)]);
  ShowBuffer('text', FloatToText(Buffer, Value, ffFixed, 9, 1));
  ShowBuffer('text', FloatToText(Buffer, Value, ffNumber, 9, 1, German));
  ShowBuffer('pattern', FloatToTextFmt(Buffer, Value, '00000.0'));
  ShowBuffer('pattern', FloatToTextFmt(Buffer, Value, '0.0', German));
  FloatToDecimal(Digits, Value, 6, 9);
  ShowDigits;
  FloatToDecimal(Digits, Money, fvCurrency, 18, 2);
  ShowDigits;

  Show('parse', [StrToFloat('-1.5e3'), StrToFloat('2,25', German), StrToFloatDef('x', 3),
    StrToFloatDef('4,5', 0, German)]);
  Show('try', [TryStrToFloat('1.5', Short), Short, TryStrToFloat('2,5', Short, German), Short,
    TryStrToFloat('0.1', Value), Hex(Value, 8), TryStrToFloat('1.5', Value, German)]);
  Show('from a buffer', [TextToFloat('1.25', Long), Long, TextToFloat('2,25', Long, German), Long,
    TextToFloat('3.25', Money, fvCurrency), Money, TextToFloat('4,25', Short, fvSingle, German), Short]);
  Show('parse money', [StrToCurr('1.2345'), StrToCurr('-2,5', German), StrToCurrDef('x', 3),
    StrToCurrDef('4,5', 0, German), TryStrToCurr('5.5', Money), Money, TryStrToCurr('x', Money, German)]);
  Show('convert', [FloatToCurr(1.23456), TryFloatToCurr(1e20, Money), FloatToDateTime(36526.5)]);
  try
    StrToFloat('1..2');
  except
    ShowFailure;
  end;
end.
