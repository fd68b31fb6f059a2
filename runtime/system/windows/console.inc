{ The standard files. A console is given bytes as they are, in its own code page, and text of any
  other known encoding as UTF-16, so that no character is lost. What is typed is read as UTF-16 too. }

{ ---- Writing ---- }

{ A file that the program has given another code page gets that page's bytes. }
function ShowsUnicode(const F: TextRec): Boolean;
begin
  Result := (F.FlushFunc = CodePointer(@DrainToHandle)) and IsConsoleHandle(F.Handle)
    and (F.CodePage = WinGetConsoleOutputCP);
end;

procedure ShowUnicode(var F: TextRec; const Value: UnicodeString);
var
  Shown: SizeInt;
  Done: DWord;
begin
  DrainToHandle(F);
  Shown := 0;
  while (Shown < Length(Value)) and (InOutRes = 0) do
    if WinWriteConsoleW(F.Handle, PWideChar(Value) + Shown, Length(Value) - Shown, Done, nil) and (Done > 0) then
      Inc(Shown, Done)
    else
      InOutRes := DiskWriteError;
end;

{ ---- Reading ---- }

var
  { What the console has handed over. The file's buffer holds one character of it, the current one. }
  Typed: array[0..255] of WideChar;
  TypedCount, CurrentStart, CurrentEnd: SizeInt;

{ Keeps what has not been read. }
procedure FetchTyped(Handle: THandle);
var
  Done: DWord;
begin
  Dec(TypedCount, CurrentEnd);
  Move(PWideChar(@Typed)[CurrentEnd], Typed, TypedCount * SizeOf(WideChar));
  CurrentStart := 0;
  CurrentEnd := 0;
  if CallSucceeded(WinReadConsoleW(Handle, @Typed[TypedCount], Length(Typed) - TypedCount, Done, nil)) then
    Inc(TypedCount, Done);
end;

function StartsPair(Symbol: WideChar): Boolean; inline;
begin
  Result := (Symbol >= #$D800) and (Symbol < #$DC00);
end;

{ The program may have given the file another handle. }
procedure FillFromConsole(var F: TextRec);
begin
  if not IsConsoleHandle(F.Handle) then
  begin
    CurrentStart := CurrentEnd;
    FillFromHandle(F);
    Exit;
  end;
  if CurrentEnd = TypedCount then
    FetchTyped(F.Handle);
  if (CurrentEnd = TypedCount - 1) and StartsPair(Typed[CurrentEnd]) then
    FetchTyped(F.Handle);
  CurrentStart := CurrentEnd;
  F.BufPos := 0;
  F.BufEnd := 0;
  if CurrentStart = TypedCount then
    Exit;
  CurrentEnd := Smaller(CurrentStart + 1 + Ord(StartsPair(Typed[CurrentStart])), TypedCount);
  F.BufEnd := WinWideCharToMultiByte(ResolveCodePage(F.CodePage), 0, @Typed[CurrentStart], CurrentEnd - CurrentStart,
    PChar(F.BufPtr), F.BufSize, nil, nil);
end;

function IsTypedInto(const F: TextRec): Boolean; inline;
begin
  Result := (F.InOutFunc = CodePointer(@FillFromConsole)) and IsConsoleHandle(F.Handle);
end;

{ Takes the current character, which F has in its buffer. }
function TakeTypedCharacter(var F: TextRec): UnicodeString;
begin
  SetString(Result, PWideChar(@Typed[CurrentStart]), CurrentEnd - CurrentStart);
  F.BufPos := F.BufEnd;
end;

{ The rest of the line. }
function ReadTyped(var F: Text): UnicodeString;
begin
  Result := '';
  while not Eoln(F) do
    Result := Result + TakeTypedCharacter(TextRec(F));
end;

{ A RawByteString gets the file's code page. }
function CodePageForTyped(const F: TextRec; Declared: TSystemCodePage): TSystemCodePage;
begin
  Result := Declared;
  if Result = CP_NONE then
    Result := F.CodePage;
end;

{ ---- Opening ---- }

procedure PlatformAdaptDriver(var F: TextRec);
begin
  if (F.Mode = fmInput) and IsConsoleHandle(F.Handle) then
    F.InOutFunc := @FillFromConsole;
end;

{ ---- Control-C and Control-Break ---- }

var
  CtrlBreakHandler: TCtrlBreakHandler;

{ Windows calls this in a thread of its own. An answer of False ends the program. }
function HandleControlKey(Event: DWord): LongInt; stdcall;
const
  CTRL_BREAK_EVENT = 1;
var
  Handler: TCtrlBreakHandler;
begin
  MeetThread;
  Handler := CtrlBreakHandler;
  Result := Ord((Event <= CTRL_BREAK_EVENT) and Assigned(Handler) and Handler(Event = CTRL_BREAK_EVENT));
end;

function SysSetCtrlBreakHandler(Handler: TCtrlBreakHandler): TCtrlBreakHandler;
begin
  Result := CtrlBreakHandler;
  CtrlBreakHandler := Handler;
  if Assigned(Handler) <> Assigned(Result) then
    WinSetConsoleCtrlHandler(@HandleControlKey, Ord(Assigned(Handler)));
end;
