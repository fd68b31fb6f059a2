{ The code page that every AnsiString carries, and changing it. }

{ CP_ACP stands for the system's code page. So does CP_OEMCP, except on Windows. }
function ResolveCodePage(CodePage: TSystemCodePage): TSystemCodePage; inline;
begin
  Result := CodePage;
{$ifdef WINDOWS}
  if Rarely(Result = CP_OEMCP) then
    Result := WinGetOEMCP;
{$endif}
  if Result <= CP_OEMCP then
    Result := DefaultSystemCodePage;
end;

{ The code page of a new string for a variable that was declared with CodePage. }
function CodePageForNew(CodePage: TSystemCodePage): TSystemCodePage; inline;
begin
  Result := ResolveCodePage(CodePage);
  if Result = CP_NONE then
    Result := DefaultSystemCodePage;
end;

{ S is not empty. }
function ActualCodePage(S: Pointer): TSystemCodePage; inline;
begin
  Result := ResolveCodePage(StringHeader(S)^.CodePage);
end;

{ Whether the bytes of two strings that are not empty mean the same. }
function SameCodePage(Left, Right: Pointer): Boolean; inline;
begin
  Result := (StringHeader(Left)^.CodePage = StringHeader(Right)^.CodePage)
    or (ActualCodePage(Left) = ActualCodePage(Right));
end;

function StringCodePage(const S: RawByteString): TSystemCodePage;
begin
  if Pointer(S) = nil then
    Result := DefaultSystemCodePage
  else
    Result := StringHeader(Pointer(S))^.CodePage;
end;

procedure Transcode(var S: RawByteString; CodePage: TSystemCodePage); noinline;
var
  Wide: UnicodeString;
begin
  UnicodeStringFromAnsiString(Wide, S);
  AnsiStringFromUnicodeString(S, Wide, CodePage);
end;

procedure SetCodePage(var S: RawByteString; CodePage: TSystemCodePage; Convert: Boolean);
begin
  if (Pointer(S) = nil) or (StringCodePage(S) = CodePage) then
    Exit;
  if Convert and (CodePage <> CP_NONE) and (StringCodePage(S) <> CP_NONE)
    and (ActualCodePage(Pointer(S)) <> ResolveCodePage(CodePage)) then
    Transcode(S, CodePage)
  else
    StringHeader(AnsiStringUnique(S))^.CodePage := CodePage;
end;

function InCodePage(const S: RawByteString; CodePage: TSystemCodePage): RawByteString;
begin
  Result := S;
  if (Pointer(S) <> nil) and (ActualCodePage(Pointer(S)) <> ResolveCodePage(CodePage)) then
    SetCodePage(Result, CodePage, True);
end;

procedure SetMultiByteConversionCodePage(CodePage: TSystemCodePage);
begin
  DefaultSystemCodePage := CodePage;
end;

procedure SetMultiByteFileSystemCodePage(CodePage: TSystemCodePage);
begin
  DefaultFileSystemCodePage := CodePage;
end;

procedure SetMultiByteRTLFileSystemCodePage(CodePage: TSystemCodePage);
begin
  DefaultRTLFileSystemCodePage := CodePage;
end;

function ToSingleByteFileSystemEncodedFileName(const Name: RawByteString): RawByteString;
begin
  Result := InCodePage(Name, DefaultFileSystemCodePage);
end;

function ToSingleByteFileSystemEncodedFileName(const Name: UnicodeString): RawByteString;
begin
  AnsiStringFromUnicodeString(Result, Name, DefaultFileSystemCodePage);
end;

function ToSingleByteFileSystemEncodedFileName(const Name: array of WideChar): RawByteString;
begin
  AnsiStringFromWideCharArray(Result, @Name, Length(Name), True, DefaultFileSystemCodePage);
end;
