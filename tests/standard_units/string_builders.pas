{ %SKIPTARGET=win64 }
{ %OPT=--no-compact-classes }
{ TAnsiStringBuilder and TUnicodeStringBuilder. They call ToString on any TObject, so it needs its slot. }
program string_builders;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

generic procedure TryBuilder<TBuilder, TText, TLetter, PLetter>(const Text: TText; Letter: TLetter);
var
  Builder, Other: TBuilder;
  Letters: array of TLetter;
  Described: TObject;
begin
  Described := Exception.Create('object');
  Letters := [Letter, Text[1], Text[2]];
  for Other in [TBuilder.Create(8), TBuilder.Create(Text), TBuilder.Create(8, 99), TBuilder.Create(Text, 80),
    TBuilder.Create(Text, 1, 2, 90)] do
  begin
    Show('created', [Other.ToString, Other.Length, Other.Capacity, Other.MaxCapacity]);
    Other.Free;
  end;
  Builder := TBuilder.Create;
  Builder.Append(True).Append(Byte(1)).Append(ShortInt(-2)).Append(Word(3)).Append(SmallInt(-4));
  Builder.Append(Cardinal(5)).Append(LongInt(-6)).Append(High(UInt64)).Append(Low(Int64));
  Builder.Append(Single(0.5)).Append(Double(0.25)).Append(Currency(1.75)).Append(Described);
  Builder.Append(Letter).Append(Letter, 2).Append(Letters).Append(Letters, 1, 2).Append(PLetter(Text));
  Builder.Append(Text).Append(RawByteString('raw')).Append(Text, 1, 2).AppendLine.AppendLine('line');
  Builder.Append(Text + '%d', [7]).AppendFormat(Text + '%d', [8]);
  Show('appended', [Builder.ToString]);
  Builder.Clear;
  Builder.Append(Text);
  Builder.Insert(0, True).Insert(1, Byte(1)).Insert(0, ShortInt(-2)).Insert(0, Word(3)).Insert(0, SmallInt(-4));
  Builder.Insert(0, Cardinal(5)).Insert(0, LongInt(-6)).Insert(0, High(UInt64)).Insert(0, Low(Int64));
  Builder.Insert(0, Single(0.5)).Insert(0, Double(0.25)).Insert(0, Currency(1.75)).Insert(0, Described);
  Builder.Insert(0, Letter).Insert(0, Letters).Insert(0, Letters, 1, 2).Insert(0, Text).Insert(0, Text, 2);
  Show('inserted', [Builder.ToString]);
  Builder.Remove(16, 60).Replace(Letter, Text[1]).Replace(Text[2], Letter, 0, 4);
  Builder.Replace(Text, Text + Text).Replace(Text, Copy(Text, 1, 1), 0, 16);
  Builder[0] := Builder[1];
  Builder.CopyTo(2, Letters, 1, 2);
  Show('changed', [Builder.ToString, Builder.ToString(1, 3), Letters[1], Builder.Equals(Builder)]);
  Builder.Length := 2;
  Builder.Capacity := 70;
  Show('resized', [Builder.ToString, Builder.EnsureCapacity(200)]);
  try
    Builder.Remove(1, 5);
  except
    ShowFailure;
  end;
  Builder.Free;
  Described.Free;
end;

begin
  specialize TryBuilder<TAnsiStringBuilder, AnsiString, AnsiChar, PAnsiChar>('text', '*');
  specialize TryBuilder<TUnicodeStringBuilder, UnicodeString, WideChar, PWideChar>('text', '*');
end.
