{ The methods of each integer, Boolean and real type. }
program number_helpers;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

generic procedure TryInteger<T>(Value: T);
var
  Parsed, Unparsed: T;
begin
  Show('parse', [Int64(T.Parse('12')), T.TryParse('100', Parsed), Int64(Parsed), T.TryParse('x', Unparsed),
    T.Size = SizeOf(T), T.ToString(Value)]);
  { A native integer has as many digits as a pointer. }
  Show('  text', [Value.ToString, Value.ToHexString(3), RightStr(Value.ToHexString, 8), RightStr(Value.ToBinString, 32)]);
  Show('  convert', [Value.ToBoolean, Value.ToSingle / 1024, Value.ToDouble, Value.ToExtended]);
  Show('  bits', [Int64(Value.SetBit(0)), Int64(Value.ClearBit(2)), Int64(Value.ToggleBit(3)), Value.TestBit(3)]);
end;

generic procedure TryBoolean<T>(Value: T);
var
  Parsed: Boolean;
begin
  Show('Boolean', [T.Parse('true'), T.Size, T.ToString(False, TUseBoolStrs.True), T.TryToParse('0', Parsed), Parsed,
    Value.ToInteger, Value.ToString]);
end;

generic procedure TryReal<T>(Value: T);
var
  Parsed, Unparsed: T;
begin
  Show('kind', [T.IsNan(T.NaN), T.IsInfinity(Value), T.IsNegativeInfinity(T.NegativeInfinity),
    T.IsPositiveInfinity(T.NegativeInfinity), Value.IsNan, Value.IsInfinity, Value.IsNegativeInfinity,
    Value.IsPositiveInfinity, Ord(Value.SpecialType), T.Size]);
  Show('  parse', [T.Parse('1.5'), T.Parse('2.5', FormatSettings), T.TryParse('3.5', Parsed), Parsed,
    T.TryParse('x', Unparsed, FormatSettings)]);
  Show('  text', [T.ToString(Value), T.ToString(Value, FormatSettings), T.ToString(Value, ffFixed, 7, 1),
    T.ToString(Value, ffNumber, 7, 3, FormatSettings), Value.ToString, Value.ToString(FormatSettings),
    Value.ToString(ffFixed, 7, 1), Value.ToString(ffNumber, 7, 3, FormatSettings)]);
  Show('  parts', [Value.Exponent, Value.Fraction, Value.Mantissa, Value.Sign, Value.Exp, Value.Frac, Value.Bytes[3],
    Value.Words[1]]);
  Value.Sign := False;
  Value.Exp := Value.Exp + 1;
  Value.Frac := 5;
  Value.Bytes[1] := 1;
  Value.Words[1] := Value.Words[1] + 1;
  Parsed := 0;
  Parsed.BuildUp(False, 3, 2);
  Show('  built', [Hex(Value, SizeOf(T)), Hex(Parsed, SizeOf(T))]);
end;

begin
  specialize TryInteger<Byte>(200);
  specialize TryInteger<ShortInt>(-100);
  specialize TryInteger<Word>(60000);
  specialize TryInteger<SmallInt>(-30000);
  specialize TryInteger<Cardinal>(4000000000);
  specialize TryInteger<Integer>(-2000000000);
  specialize TryInteger<QWord>(1 shl 40 + 4);
  specialize TryInteger<Int64>(-5000000000);
  specialize TryInteger<NativeUInt>(1004);
  specialize TryInteger<NativeInt>(1004);
  specialize TryBoolean<Boolean>(True);
  specialize TryBoolean<ByteBool>(True);
  specialize TryBoolean<WordBool>(True);
  specialize TryBoolean<LongBool>(True);
  specialize TryReal<Single>(-1234.25);
  specialize TryReal<Double>(-1234.25);
end.
