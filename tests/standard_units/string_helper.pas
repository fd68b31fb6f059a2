{ The methods of AnsiString. }
program string_helper;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

const
  Dropped = TStringSplitOptions.ExcludeEmpty;

var
  Text: string = 'one, "two, three",, four';
  Padded: string = ' .Ab. ';
  Number: string = '12';
  Letters: TCharArray;
  Match: SizeInt;

procedure TryClassMethods;
begin
  Show('compare', [string.Compare('a', 'B'), string.Compare('a', 'B', True), string.Compare('a', 'A', [coIgnoreCase]),
    string.Compare('xab', 1, 'ac', 0, 2), string.Compare('xab', 1, 'AB', 0, 2, True),
    string.Compare('xab', 1, 'AB', 0, 2, []), string.CompareOrdinal('a', 'c'),
    string.CompareOrdinal('xa', 1, 'a', 0, 1), string.CompareText('a', 'A')]);
  Show('make', [string.Copy('a'), string.Create('a', 3), string.Create(['a', 'b']),
    string.Create(['a', 'b', 'c'], 1, 2), string.Format('%d', [1]), string.LowerCase('aB'), string.UpperCase('aB')]);
  Show('ask', [string.EndsText('B', 'ab'), string.Equals('a', 'a'), string.IsNullOrEmpty(''),
    string.IsNullOrWhiteSpace(' ')]);
  Show('join', [string.Join('+', [1, 'ab', True]), string.Join('+', TStringArray.Create('ab', 'cd')),
    string.Join('+', ['ab', 'cd', 'ef'], 1, 2)]);
  Show('parse', [string.Parse(True), string.Parse(Extended(0.5)), string.Parse(Low(Int64)), string.Parse(Integer(3))]);
  Show('convert', [string.ToBoolean('1'), string.ToDouble('0.5'), string.ToExtended('1.5'), string.ToInt64('2'),
    string.ToInteger('3'), string.ToSingle('4.5')]);
end;

procedure TrySearching;
begin
  Show('ask', [Text.CompareTo('one') > 0, Text.Contains('two'), Text.CountChar(','), Text.Equals('one'),
    Text.IsDelimiter(',', 3), Text.IsEmpty, Text.LastDelimiter(',"'), Text.Length, Text.Chars[1], Text.GetHashCode]);
  Show('ends', [Text.StartsWith('one'), Text.StartsWith('ONE', True), Text.EndsWith('R'), Text.EndsWith('R', True)]);
  Show('first', [Text.IndexOf('o'), Text.IndexOf('two'), Text.IndexOf('o', 1), Text.IndexOf(', ', 4),
    Text.IndexOf('o', 1, 3), Text.IndexOf('two', 1, 9), Text.IndexOfUnQuoted(',', '"', '"', 4)]);
  Show('first of any', [Text.IndexOfAny(['w', 'e']), Text.IndexOfAny(['w', 'e'], 3), Text.IndexOfAny(['w', 'e'], 3, 2),
    Text.IndexOfAny(['ee', 'ou']), Text.IndexOfAny(['ee', 'ou'], 16), Text.IndexOfAny(['ee', 'ou'], 0, 9),
    Text.IndexOfAny(['ee', 'ou'], 16, 8, Match), Match]);
  Show('unquoted', [Text.IndexOfAnyUnquoted(['w', 'f'], '"', '"'), Text.IndexOfAnyUnquoted(['o'], '"', '"', 1),
    Text.IndexOfAnyUnquoted(['o'], '"', '"', 1, 9), Text.IndexOfAnyUnquoted(['ee', 'ou'], '"', '"', 0, Match), Match]);
  Show('last', [Text.LastIndexOf('o'), Text.LastIndexOf(', '), Text.LastIndexOf('o', 9), Text.LastIndexOf(', ', 12),
    Text.LastIndexOf('o', 7, 3), Text.LastIndexOf(', ', 12, 9), Text.LastIndexOfAny(['w', 'e']),
    Text.LastIndexOfAny(['w', 'e'], 9), Text.LastIndexOfAny(['w', 'e'], 6, 2)]);
end;

procedure TryChanging;
begin
  Show('quotes', [Number.QuotedString, Number.QuotedString('1'), Number.QuotedString.DeQuotedString,
    Number.QuotedString('*').DeQuotedString('*')]);
  Show('pad', [Number.PadLeft(4), Number.PadLeft(4, '0'), Number.PadRight(4), Number.PadRight(4, '0')]);
  Show('cut', [Text.Remove(3), Text.Remove(3, 15), Text.Substring(20), Text.Substring(6, 3)]);
  Show('replace', [Padded.Replace('.', '!'), Padded.Replace('a', '!', [rfIgnoreCase]), Padded.Replace('Ab', 'cde'),
    Padded.Replace('ab', '', [rfIgnoreCase])]);
  Show('case', [Padded.ToLower, Padded.ToLowerInvariant, Padded.ToUpper, Padded.ToUpperInvariant]);
  Show('trim', [Padded.Trim, Padded.TrimLeft, Padded.TrimRight, Padded.Trim([' ', '.']), Padded.TrimLeft([' ', '.']),
    Padded.TrimRight([' ', '.']), Padded.TrimStart([' ']), Padded.TrimEnd([' '])]);
  Show('convert', [Number.ToBoolean, Number.ToInteger, Number.ToInt64, Number.ToSingle, Number.ToDouble,
    Number.ToExtended]);
  Letters := Text.ToCharArray(0, 3);
  Number.CopyTo(0, Letters, 1, 2);
  Show('letters', [string.Create(Letters), Length(Text.ToCharArray)]);
  Number.Insert(1, '%d');
  Show('inserted', [Number, Number.Format([0])]);
end;

procedure TrySplitting;
begin
  Show('by a letter', [Listed(Text.Split([','])), Listed(Text.Split([','], 2)), Listed(Text.Split([','], Dropped)),
    Listed(Text.Split([','], 4, Dropped))]);
  Show('by a text', [Listed(Text.Split([', '])), Listed(Text.Split([', '], 2)), Listed(Text.Split([', '], Dropped)),
    Listed(Text.Split([', '], 2, Dropped))]);
  Show('by a letter outside quotes', [Listed(Text.Split([','], '"')), Listed(Text.Split([','], '"', '"')),
    Listed(Text.Split([','], '"', '"', Dropped)), Listed(Text.Split([','], '"', '"', 2)),
    Listed(Text.Split([','], '"', '"', 3, Dropped))]);
  Show('by a text outside quotes', [Listed(Text.Split([', '], '"')), Listed(Text.Split([', '], '"', '"')),
    Listed(Text.Split([', '], '"', '"', Dropped)), Listed(Text.Split([', '], '"', '"', 2)),
    Listed(Text.Split([', '], '"', '"', 3, Dropped))]);
end;

begin
  TryClassMethods;
  TrySearching;
  TryChanging;
  TrySplitting;
end.
