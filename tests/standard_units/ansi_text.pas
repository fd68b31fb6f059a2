{ %SKIPTARGET=win64 }
{ Comparing, changing and searching text of single bytes. }
program ansi_text;
{$mode objfpc}{$H+}

uses
  SysUtils, Variants, Showing;

var
  Text, Every: string;
  Cursor: PChar;
  Kept: PString;
  Short: PShortString;
  Count: Integer;
  Wrapped: Variant;
begin
  Wrapped := 'MiXed';
  Show('case', [UpperCase('aBc'#233), UpperCase('aBc'#233, loUserLocale), LowerCase('AbC'#201),
    LowerCase('AbC'#201, loUserLocale), LowerCase(Wrapped)]);
  SetLength(Every, 256);
  for Count := 0 to 255 do
    Every[Count + 1] := Chr(Count);
  Show('upper', [AnsiUpperCase(Every)]);
  Show('lower', [AnsiLowerCase(Every)]);
  Show('compare', [CompareStr('abc', 'abd'), CompareStr('b', 'a', loUserLocale), CompareText('ABC', 'abd'),
    CompareText(#201, #233, loUserLocale), AnsiCompareStr('a', 'B') > 0, AnsiCompareText('a', 'B')]);
  Show('same', [SameText('ab', 'AB'), SameText(#201, #233, loUserLocale), SameStr('ab', 'AB'),
    SameStr('ab', 'ab', loUserLocale), AnsiSameText('ab', 'AB'), AnsiSameStr('ab', 'AB')]);
  Show('memory', [CompareMem(@Every[2], @Every[2], 99), CompareMem(@Every[2], @Every[3], 9),
    CompareMemRange(@Every[2], @Every[5], 9) < 0]);
  Show('trim', [Trim(' a b'#9), TrimLeft(' a '), TrimRight(' a ')]);
  Show('quote', [QuotedStr('it''s'), AnsiQuotedStr('a*b', '*'), AnsiDequotedStr('*a**b*', '*')]);
  Cursor := '*a**b* rest';
  Text := AnsiExtractQuotedStr(Cursor, '*');
  Show('extract', [Text, Cursor]);
  Show('breaks', [AdjustLineBreaks('a'#13#10'b'#13), AdjustLineBreaks('a'#10'b', tlbsCRLF)]);
  Show('wrap', [WrapText('one two three four', 8), WrapText('one-two-three', '|', ['-'], 5)]);
  Show('identifier', [IsValidIdent('a_1'), IsValidIdent('1a'), IsValidIdent('a.b', True, True)]);
  Show('parts', [LeftStr('abcdef', 2), RightStr('abcdef', 2), AnsiPos('cd', 'abcdef'), AnsiLastChar('abc')]);
  Show('delimiters', [LastDelimiter('.,', 'a.b,c'), IsDelimiter('.,', 'a.b', 2), CharInSet('a', ['a'..'c'])]);
  Text := StringReplace('aXbxc', 'x', '--', [rfReplaceAll, rfIgnoreCase], Count);
  Show('replace', [Text, Count, StringReplace('aXbxcx', 'x', '', [])]);
  Show('lead bytes', [Ord(ByteType('abc', 2)), Ord(StrByteType('abc', 1)), ByteToCharLen('abc', 2),
    CharToByteLen('abc', 2), ByteToCharIndex('abc', 2), StrCharLength('abc'), StrNextChar('abc'),
    IsLeadChar(AnsiChar('a')), IsLeadChar(Byte(200))]);
  Show('bytes', [Hex(BytesOf(RawByteString('abc'))), Hex(BytesOf(AnsiChar('a'))), Int64(HashName('Name'))]);
  Show('code pages', [CodePageToCodePageName(1252), CodePageNameToCodePage('UTF-8'), LoadStr(1)]);
  Kept := NewStr('kept');
  AssignStr(Kept, Kept^ + ' anew');
  AppendStr(Text, Kept^);
  DisposeStr(Kept);
  GetMem(Short, 3);
  Short^ := 'ab';
  DisposeStr(Short);
  Show('appended', [Text]);
end.
