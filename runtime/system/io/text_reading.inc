{ Read and ReadLn, and the tests for the end of a line or file. Read makes one call for each
  argument, then calls FinishRead or FinishReadLine. }

const
  CtrlZ = #26;
  LineBreaks = [#10, #13];

function NextChar(const F: TextRec): Char; inline;
begin
  Result := PChar(F.BufPtr)[F.BufPos];
end;

{ Whether there is a NextChar, after filling an empty buffer. }
function HasBytes(var F: TextRec): Boolean; inline;
begin
  if F.BufPos >= F.BufEnd then
    CallDriver(F, F.InOutFunc);
  Result := F.BufPos < F.BufEnd;
end;

function HasInput(var F: TextRec): Boolean; inline;
begin
  Result := HasBytes(F) and not (CtrlZMarksEOF and (NextChar(F) = CtrlZ));
end;

function Eof(var F: Text): Boolean;
begin
  Result := not (TextAllows(TextRec(F), fmInput) and HasInput(TextRec(F)));
end;

function Eof: Boolean;
begin
  Result := Eof(Input);
end;

function Eoln(var F: Text): Boolean;
begin
  Result := Eof(F) or (NextChar(TextRec(F)) in LineBreaks);
end;

function Eoln: Boolean;
begin
  Result := Eoln(Input);
end;

type
  TBlanks = set of #0..' ';

{ A terminal tells the end of its input only once, so it is asked only once. }
function SkipToEof(var F: Text; Blanks: TBlanks): Boolean;
begin
  while not Eof(F) do
  begin
    if not (NextChar(TextRec(F)) in Blanks) then
      Exit(False);
    Inc(TextRec(F).BufPos);
  end;
  Result := True;
end;

{ A Ctrl-Z that does not end the file counts as a blank. }
function SeekEoln(var F: Text): Boolean;
begin
  Result := SkipToEof(F, [' ', #9, CtrlZ]) or Eoln(F);
end;

function SeekEoln: Boolean;
begin
  Result := SeekEoln(Input);
end;

function SeekEof(var F: Text): Boolean;
begin
  Result := SkipToEof(F, [' ', #9, #10, #13, CtrlZ]);
end;

function SeekEof: Boolean;
begin
  Result := SeekEof(Input);
end;

{ How many buffered characters precede the end of the line. }
function BufferedLineLength(const F: TextRec): SizeInt;
var
  Start: PChar;
  Limit: SizeInt;
begin
  Start := PChar(F.BufPtr) + F.BufPos;
  Limit := F.BufEnd - F.BufPos;
  for Result := 0 to Limit - 1 do
    if (Start[Result] <= CtrlZ) and
      ((Start[Result] in LineBreaks) or (CtrlZMarksEOF and (Start[Result] = CtrlZ))) then
      Exit;
  Result := Limit;
end;

procedure FinishRead(var F: Text); compilerproc;
begin
  FinishWrite(F);
end;

procedure FinishReadLine(var F: Text); compilerproc;
var
  State: TextRec absolute F;
begin
  while not Eof(F) do
    if NextChar(State) in LineBreaks then
    begin
      Inc(State.BufPos);
      if (PChar(State.BufPtr)[State.BufPos - 1] = #13) and HasInput(State) and
        (NextChar(State) = #10) then
        Inc(State.BufPos);
      Break;
    end
    else
      Inc(State.BufPos, BufferedLineLength(State));
  FinishRead(F);
end;

function ReadChar(var F: Text): Char; compilerproc;
begin
  if not TextAllows(TextRec(F), fmInput) then
    Exit(#0);
  if not HasBytes(TextRec(F)) then
    Exit(CtrlZ);
  Result := NextChar(TextRec(F));
  Inc(TextRec(F).BufPos);
end;

{ Reads up to Room characters of the current line, and returns how many. }
function ReadLinePart(var F: Text; Dest: PChar; Room: SizeInt): SizeInt;
var
  State: TextRec absolute F;
  Count: SizeInt;
begin
  Result := 0;
  while (Result < Room) and not Eoln(F) do
  begin
    Count := BufferedLineLength(State);
    if Count > Room - Result then
      Count := Room - Result;
    Move(PChar(State.BufPtr)[State.BufPos], Dest[Result], Count);
    Inc(State.BufPos, Count);
    Inc(Result, Count);
  end;
end;

function ReadShortString(var F: Text; MaxLength: SizeInt): ShortString; compilerproc;
begin
  Result[0] := Chr(ReadLinePart(F, @Result[1], MaxLength));
end;

procedure ReadPChar(var F: Text; Dest: PChar); compilerproc;
begin
  Dest[ReadLinePart(F, Dest, High(SizeInt))] := #0;
end;

procedure ReadCharArray(var F: Text; var Dest: array of Char; ZeroBased: Boolean); compilerproc;
var
  Count: SizeInt;
begin
  Count := ReadLinePart(F, @Dest[0], Length(Dest));
  { The terminator takes the place of the last character read. }
  if ZeroBased and (Count = Length(Dest)) and (Count > 1) then
    Dec(Count);
  if Count < Length(Dest) then
    Dest[Count] := #0;
end;

{ The rest of the line, converted to CodePage unless that is CP_NONE. }
function ReadAnsiString(var F: Text; CodePage: TSystemCodePage): RawByteString; compilerproc;
var
  State: TextRec absolute F;
  Count, Total: SizeInt;
begin
{$ifdef WINDOWS}
  if IsTypedInto(State) then
  begin
    AnsiStringFromUnicodeString(Result, ReadTyped(F), CodePageForTyped(State, CodePage));
    Exit;
  end;
{$endif}
  Result := '';
  while not Eoln(F) do
  begin
    Count := BufferedLineLength(State);
    Total := Length(Result);
    SetLength(Result, Total + Count);
    Move(PChar(State.BufPtr)[State.BufPos], PChar(Pointer(Result))[Total], Count);
    Inc(State.BufPos, Count);
  end;
  SetCodePage(Result, ResolveCodePage(State.CodePage), False);
  if CodePage <> CP_NONE then
    SetCodePage(Result, ResolveCodePage(CodePage), True);
end;

function ReadUnicodeString(var F: Text): UnicodeString; compilerproc;
begin
{$ifdef WINDOWS}
  if IsTypedInto(TextRec(F)) then
    Exit(ReadTyped(F));
{$endif}
  Result := UnicodeString(ReadAnsiString(F, CP_NONE));
end;

function ReadWideChar(var F: Text): WideChar; compilerproc;
var
  Encoded: RawByteString;
  Decoded: UnicodeString;
begin
{$ifdef WINDOWS}
  if IsTypedInto(TextRec(F)) and not Eof(F) then
    Exit(TakeTypedCharacter(TextRec(F))[1]);
{$endif}
  Encoded := ReadChar(F);
  if ResolveCodePage(TextRec(F).CodePage) = CP_UTF8 then
    while (Encoded[1] >= #$C0) and not Eof(F) and (NextChar(TextRec(F)) in [#$80..#$BF]) do
      Encoded := Encoded + ReadChar(F);
  SetCodePage(Encoded, TextRec(F).CodePage, False);
  Decoded := UnicodeString(Encoded);
  Result := PWideChar(Decoded)^;
end;

{ Reads the next run of visible characters. False if only blanks were left, which read as zero.
  If not even a blank was left, or a Ctrl-Z ends the file, the token is empty. }
function ReadToken(var F: Text; out Token: ShortString): Boolean;
var
  State: TextRec absolute F;
  Count: SizeInt;
begin
  Token := '';
  if Eof(F) then
    Exit(InOutRes = 0);
  while HasInput(State) and (NextChar(State) <= ' ') do
    Inc(State.BufPos);
  Count := 0;
  while (Count < High(Token)) and HasInput(State) and (NextChar(State) > ' ') do
  begin
    Inc(Count);
    Token[Count] := NextChar(State);
    Inc(State.BufPos);
  end;
  Token[0] := Chr(Count);
  Result := (Count > 0) or (State.BufPos < State.BufEnd);
end;

procedure CheckToken(ValCode: SizeInt); inline;
begin
  if (ValCode <> 0) and (InOutRes = 0) then
    InOutRes := InvalidNumberError;
end;

{ Past the end of the file an integer reads as zero, and any other value is an error. }
function ReadSigned(var F: Text): Int64; compilerproc;
var
  Token: ShortString;
  Code: SizeInt;
begin
  if not ReadToken(F, Token) or (Token = '') then
    Exit(0);
  Result := ValSigned(Token, SizeOf(Int64), Code);
  CheckToken(Code);
end;

function ReadUnsigned(var F: Text): QWord; compilerproc;
var
  Token: ShortString;
  Code: SizeInt;
begin
  if not ReadToken(F, Token) or (Token = '') then
    Exit(0);
  Result := ValUnsigned(Token, Code);
  CheckToken(Code);
end;

function ReadReal(var F: Text): ValReal; compilerproc;
var
  Token: ShortString;
  Code: SizeInt;
begin
  if not ReadToken(F, Token) then
    Exit(0);
  Result := ValFloat(Token, Code);
  CheckToken(Code);
end;

function ReadCurrency(var F: Text): Currency; compilerproc;
var
  Token: ShortString;
  Code: SizeInt;
begin
  if not ReadToken(F, Token) then
    Exit(0);
  Result := ValCurrency(Token, Code);
  CheckToken(Code);
end;

function ReadEnumeration(var F: Text; const Members: RawByteString): LongInt; compilerproc;
var
  Token: ShortString;
  Code: SizeInt;
begin
  if not ReadToken(F, Token) then
    Exit(0);
  Result := ValEnumeration(Token, Members, Code);
  CheckToken(Code);
end;
