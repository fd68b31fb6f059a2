{ Text files. Bytes go straight to and from a Text's buffer, so that no code
  page is applied, and Pascal's own output keeps its place among Python's. }

type
  TTextDriver = procedure(var State: TextRec);

  PBufferedFile = ^TBufferedFile;
  TBufferedFile = record
    Content: Text;
    Buffer: array[0..4095] of Byte;
  end;

threadvar
  PendingStatus: Word;

function LastStatus: Int64;
begin
  Result := PendingStatus;
  PendingStatus := 0;
end;

function StandardFile(Number: Int64): TOpenFile;
begin
  case Number of
    0: Result := @Input;
    1: Result := @Output;
  else
    Result := @StdErr;
  end;
end;

procedure PutBytes(var State: TextRec; Source: PByte; Left: SizeInt);
var
  Count: SizeInt;
begin
  while (Left > 0) and (State.Mode = fmOutput) do
  begin
    if State.BufPos >= State.BufSize then
      TTextDriver(State.InOutFunc)(State);
    Count := State.BufSize - State.BufPos;
    if Count > Left then
      Count := Left;
    if Count <= 0 then
      Exit;
    CopyBlock(Source, PByte(State.BufPtr) + State.BufPos, Count);
    Inc(State.BufPos, Count);
    Inc(Source, Count);
    Dec(Left, Count);
  end;
end;

{ The next byte, which stays unread; -1 at the end. }
function PeekByte(var State: TextRec): SizeInt; inline;
begin
  if State.BufPos >= State.BufEnd then
    TTextDriver(State.InOutFunc)(State);
  Result := -1;
  if State.BufPos < State.BufEnd then
    Result := PByte(State.BufPtr)[State.BufPos];
end;

{$ifdef WINDOWS}
  {$I windows.inc}
{$else}
  {$I byte_system.inc}
{$endif}

{ A terminal shows what is written at once. }
procedure EndWrite(var State: TextRec);
begin
  if State.FlushFunc <> nil then
    TTextDriver(State.FlushFunc)(State);
end;

var
  Captured: ^string;

procedure StartCapture;
begin
  if Captured = nil then
    New(Captured);
end;

function EndCapture: string;
begin
  StartCapture;
  Result := Captured^;
  Dispose(Captured);
  Captured := nil;
end;

procedure Print(const Content: string);
begin
  if Captured <> nil then
    AppendText(Captured^, Content)
  else
    PutText(TextRec(Output), Content);
end;

procedure EndPrint(Flushes: Boolean);
begin
  if Flushes then
    Flush(Output)
  else
    EndWrite(TextRec(Output));
end;

function WriteText(Target: TOpenFile; const Content: string): Int64;
begin
  if Target = @Output then
    Print(Content)
  else
    PutText(TextRec(Target^), Content);
  if Target = @StdErr then
    Flush(StdErr)
  else
    EndWrite(TextRec(Target^));
  Result := IOResult;
end;

function FlushText(Target: TOpenFile): Int64;
begin
  if TextRec(Target^).Mode = fmOutput then
    Flush(Target^);
  Result := IOResult;
end;

function CloseText(Target: TOpenFile): Int64;
begin
  if (Target = @Input) or (Target = @Output) or (Target = @StdErr) then
    Exit(FlushText(Target));
  Close(Target^);
  Result := IOResult;
  Dispose(PBufferedFile(Target));
end;

function OpenText(const Path, Action: string): TOpenFile;
const
  NotFound = 2;
var
  Opened: PBufferedFile;
begin
  Result := nil;
  New(Opened);
  { To Pascal, the empty name is a standard stream. }
  if Path = '' then
    PendingStatus := NotFound
  else
    PendingStatus := OpenByPath(Opened^.Content, Path, Action[1]);
  if PendingStatus = 0 then
  begin
    Result := @Opened^.Content;
    SetTextBuf(Result^, Opened^.Buffer);
  end
  else
    Dispose(Opened);
end;

procedure CheckUtf8(const Content: string);
var
  Start, Offset: SizeInt;
  Code: LongWord;
  Encoded: array[0..3] of Byte;
begin
  Offset := 0;
  while not IsKnownAscii(Content) and (Offset < Length(Content)) do
  begin
    Start := Offset;
    Code := TakeCode(Content, Offset);
    if (Encode(Code, @Encoded[0]) <> Offset - Start) or (Encoded[0] <> Bytes(Content)[Start]) then
      Throw(UnicodeDecodeError, 'the file is not valid UTF-8');
  end;
end;

{ Takes what is buffered, up to a byte that may end a line. }
procedure TakeRun(var State: TextRec; var Content: string);
var
  Start: PByte;
  Count: SizeInt;
begin
  Start := PByte(State.BufPtr) + State.BufPos;
  Count := 0;
  while (State.BufPos + Count < State.BufEnd) and not (Start[Count] in [10, 13]) do
    Inc(Count);
  AppendBytes(Content, Start, Count, HasOnlyAscii(Start, Count));
  Inc(State.BufPos, Count);
end;

function ReadText(Source: TOpenFile; Limit: Int64; StopsAtLine: Boolean): string;
var
  Next: SizeInt;
  Symbol: Byte;
begin
  Result := '';
  Symbol := 10;
  repeat
    if (Symbol = 10) and (Limit <> 0) and IsTypedEnd(TextRec(Source^)) then
      Break;
    if Limit < 0 then
      TakeRun(TextRec(Source^), Result);
    Next := PeekByte(TextRec(Source^));
    if (Next < 0) or (Limit = 0) and not IsContinuation(Next) then
      Break;
    Inc(TextRec(Source^).BufPos);
    Dec(Limit, Ord((Limit > 0) and not IsContinuation(Next)));
    Symbol := Next;
    if Next = 13 then
    begin
      Symbol := 10;
      if PeekByte(TextRec(Source^)) = 10 then
        Inc(TextRec(Source^).BufPos);
    end;
    AppendBytes(Result, @Symbol, 1, Symbol < $80);
  until StopsAtLine and (Symbol = 10);
  PendingStatus := IOResult;
  CheckUtf8(Result);
end;

function ReadBytes(Source: TOpenFile; Limit: Int64; StopsAtLine: Boolean): string;
var
  Start: PByte;
  Count, LineEnd: SizeInt;
begin
  Result := '';
  LineEnd := -1;
  while (Limit <> 0) and (LineEnd < 0) and (PeekByte(TextRec(Source^)) >= 0) do
  begin
    Start := PByte(TextRec(Source^).BufPtr) + TextRec(Source^).BufPos;
    Count := TextRec(Source^).BufEnd - TextRec(Source^).BufPos;
    if (Limit > 0) and (Count > Limit) then
      Count := Limit;
    if StopsAtLine then
      LineEnd := IndexByte(Start^, Count, 10);
    if LineEnd >= 0 then
      Count := LineEnd + 1;
    AppendBytes(Result, Start, Count, False);
    Inc(TextRec(Source^).BufPos, Count);
    Dec(Limit, Count);
  end;
  PendingStatus := IOResult;
end;

function WriteBytes(Target: TOpenFile; const Content: string): Int64;
begin
  PutBytes(TextRec(Target^), Bytes(Content), Length(Content));
  Result := IOResult;
end;
