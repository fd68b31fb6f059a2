{ %SKIPTARGET=win64 }
{ TEncoding and its descendants. }
program encodings;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

procedure TryEncoding(Encoding: TEncoding; const Text: UnicodeString);
var
  Letters: TUnicodeCharArray;
  Bytes, Room: TBytes;
  Twin: TEncoding;
begin
  Twin := Encoding.Clone;
  Show('encoding', [Twin, Encoding.EncodingName, Int64(Encoding.CodePage), Encoding.IsSingleByte,
    Hex(Encoding.GetPreamble), Encoding.GetMaxByteCount(3), Encoding.GetMaxCharCount(6),
    TEncoding.IsStandardEncoding(Encoding)]);
  Twin.Free;
  Bytes := Encoding.GetBytes(Text);
  Letters := Encoding.GetChars(Bytes);
  Show('  counts', [Encoding.GetByteCount(Letters), Encoding.GetByteCount(Letters, 1, 2),
    Encoding.GetByteCount(Text), Encoding.GetByteCount(Text, 1, 2), Encoding.GetCharCount(Bytes),
    Encoding.GetCharCount(Bytes, 0, 2)]);
  Room := nil;
  SetLength(Room, 12);
  Show('  bytes', [Hex(Bytes), Hex(Encoding.GetBytes(Letters)), Hex(Encoding.GetBytes(Letters, 1, 2)),
    Encoding.GetBytes(Letters, 0, 2, Room, 1), Encoding.GetBytes(Text, 1, 2, Room, 7), Hex(Room)]);
  Show('  text', [Encoding.GetString(Bytes), Encoding.GetString(Room, 1, 2),
    Length(Encoding.GetChars(Room, 1, 2)), Encoding.GetChars(Room, 7, 2, Letters, 1), Letters[1]]);
  Bytes := Encoding.GetAnsiBytes('plain');
  Show('  ansi', [Hex(Bytes), Hex(Encoding.GetAnsiBytes('plain', 2, 2)), Encoding.GetAnsiString(Bytes),
    Encoding.GetAnsiString(Bytes, 2, 2)]);
end;

procedure TryOwned(Encoding: TEncoding);
begin
  TryEncoding(Encoding, 'abc');
  Encoding.Free;
end;

const
  Mixed: UnicodeString = 'ab'#$00E9#$20AC#$D83D#$DE00;

var
  Found: TEncoding;
  Bytes: TBytes;
begin
  TryEncoding(TEncoding.UTF8, Mixed);
  TryEncoding(TEncoding.Unicode, Mixed);
  TryEncoding(TEncoding.BigEndianUnicode, Mixed);
  TryEncoding(TEncoding.ASCII, 'abc');
  TryEncoding(TEncoding.UTF7, 'abc');
  TryEncoding(TEncoding.ANSI, 'abc');
  TryEncoding(TEncoding.Default, 'abc');
  TryEncoding(TEncoding.SystemEncoding, 'abc');
  TryOwned(TEncoding.GetEncoding(1252));
  TryOwned(TEncoding.GetEncoding('utf-16'));
  TryOwned(TMBCSEncoding.Create);
  TryOwned(TMBCSEncoding.Create(28591, 0, 0));
  Bytes := TBytes.Create($FE, $FF, 0, 65, 0, 233);
  Found := nil;
  Show('marked', [TEncoding.GetBufferEncoding(Bytes, Found), Found]);
  Show('converted', [Hex(TEncoding.Convert(Found, TEncoding.Unicode, Bytes)),
    Hex(TEncoding.Convert(Found, TEncoding.UTF8, Bytes, 2, 4))]);
  Found := nil;
  Show('unmarked', [TEncoding.GetBufferEncoding(Copy(Bytes, 2), Found, TEncoding.UTF8), Found]);
end.
