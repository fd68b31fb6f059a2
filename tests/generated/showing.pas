{ Prints text of each type as numbers. }
unit showing;
{$mode objfpc}{$H+}

interface

type
  TBrief = string[3];
  TWestern = type AnsiString(1252);
  TCyrillic = type AnsiString(866);
  TLetters = array[0..23] of AnsiChar;
  TWideLetters = array[0..23] of WideChar;

procedure ShowShort(const Text: ShortString);
procedure ShowAnsi(const Text: RawByteString);
procedure ShowUnicode(const Text: UnicodeString);
procedure ShowWide(const Text: WideString);
procedure ShowPointer(Text: PAnsiChar);
procedure ShowWidePointer(Text: PWideChar);
procedure ShowLetters(const Text: TLetters);
procedure ShowWideLetters(const Text: TWideLetters);
procedure ShowChar(Letter: AnsiChar);
procedure ShowWideChar(Letter: WideChar);
procedure ShowAny(const Items: array of const);

implementation

procedure ShowChar(Letter: AnsiChar);
begin
  Write(' ', HexStr(Ord(Letter), 2));
end;

procedure ShowWideChar(Letter: WideChar);
begin
  Write(' ', HexStr(Ord(Letter), 4));
end;

procedure ShowShort(const Text: ShortString);
var
  Index: Integer;
begin
  for Index := 1 to Length(Text) do
    ShowChar(Text[Index]);
end;

procedure ShowAnsi(const Text: RawByteString);
var
  Index: Integer;
begin
  if StringCodePage(Text) = CP_ACP then
    Write(' in ', DefaultSystemCodePage, ':')
  else
    Write(' in ', StringCodePage(Text), ':');
  for Index := 1 to Length(Text) do
    ShowChar(Text[Index]);
end;

procedure ShowUnicode(const Text: UnicodeString);
var
  Index: Integer;
begin
  for Index := 1 to Length(Text) do
    ShowWideChar(Text[Index]);
end;

procedure ShowWide(const Text: WideString);
begin
  ShowUnicode(Text);
end;

procedure ShowPointer(Text: PAnsiChar);
var
  Index: Integer;
begin
  for Index := 0 to Length(Text) - 1 do
    ShowChar(Text[Index]);
end;

procedure ShowWidePointer(Text: PWideChar);
var
  Index: Integer;
begin
  for Index := 0 to Length(Text) - 1 do
    ShowWideChar(Text[Index]);
end;

procedure ShowLetters(const Text: TLetters);
begin
  ShowPointer(@Text[0]);
end;

procedure ShowWideLetters(const Text: TWideLetters);
begin
  ShowWidePointer(@Text[0]);
end;

procedure ShowAny(const Items: array of const);
begin
  with Items[0] do
  begin
    Write(' kind ', VType);
    case VType of
      vtChar: ShowChar(VChar);
      vtWideChar: ShowWideChar(VWideChar);
      vtString: ShowShort(VString^);
      vtAnsiString: ShowAnsi(RawByteString(VAnsiString));
      vtWideString: ShowWide(WideString(VWideString));
      vtUnicodeString: ShowUnicode(UnicodeString(VUnicodeString));
    end;
  end;
end;

end.
