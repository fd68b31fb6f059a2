{ Delphi's conversions from text whose code page is given by number or by name. }

function LocaleNameToCodePage(const LocaleName: ShortString; out CodePage: TSystemCodePage): Boolean;
begin
  Result := True;
  case LocaleName of
    'UTF-8', 'UTF8': CodePage := CP_UTF8;
    'UTF-7', 'UTF7': CodePage := CP_UTF7;
  else
    if Assigned(LocaleNameToCodePageCallBack) then
      LocaleNameToCodePageCallBack(LocaleName, CodePage, True)
    else
      Result := False;
  end;
end;

function UnicodeFromLocaleChars(CodePage, Flags: Cardinal; LocaleStr: PAnsiChar; LocaleStrLen: SizeInt;
  UnicodeStr: PWideChar; UnicodeStrLen: SizeInt): SizeInt;
var
  Wide: WideString;
begin
  WideStringManager.Ansi2WideMoveProc(LocaleStr, CodePage, Wide, LocaleStrLen);
  if UnicodeStrLen <= 0 then
    Exit(Length(Wide));
  Result := Smaller(Length(Wide), UnicodeStrLen - 1);
  Move(Pointer(Wide)^, UnicodeStr^, Result * SizeOf(WideChar));
  UnicodeStr[Result] := #0;
end;

function UnicodeFromLocaleChars(const LocaleName: AnsiString; Flags: Cardinal; LocaleStr: PAnsiChar;
  LocaleStrLen: SizeInt; UnicodeStr: PWideChar; UnicodeStrLen: SizeInt): SizeInt;
var
  CodePage: TSystemCodePage;
begin
  Result := 0;
  if LocaleNameToCodePage(LocaleName, CodePage) then
    Result := UnicodeFromLocaleChars(CodePage, Flags, LocaleStr, LocaleStrLen, UnicodeStr, UnicodeStrLen);
end;
