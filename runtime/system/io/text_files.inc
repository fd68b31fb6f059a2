{ Opening and closing text files, and the device driver for files of the platform. }

type
  TTextDriverRoutine = procedure(var F: TextRec);

procedure CallDriver(var F: TextRec; Routine: CodePointer); inline;
begin
  if Routine <> nil then
    TTextDriverRoutine(Routine)(F);
end;

procedure FillFromHandle(var F: TextRec);
begin
  F.BufEnd := PlatformRead(F.Handle, F.BufPtr, F.BufSize);
  F.BufPos := 0;
end;

procedure DrainToHandle(var F: TextRec);
begin
  if PlatformWrite(F.Handle, F.BufPtr, F.BufPos) <> F.BufPos then
    InOutRes := DiskWriteError;
  F.BufPos := 0;
end;

procedure CloseTextHandle(var F: TextRec);
begin
  PlatformClose(F.Handle);
  F.Handle := UnusedHandle;
end;

procedure PlatformAdaptDriver(var F: TextRec); forward;

{ Output to a terminal is passed on after every Write. }
procedure AttachHandleDriver(var F: TextRec);
begin
  F.CloseFunc := @CloseTextHandle;
  F.FlushFunc := nil;
  F.InOutFunc := @FillFromHandle;
  PlatformAdaptDriver(F);
  if F.Mode = fmInput then
    Exit;
  F.Mode := fmOutput;
  F.InOutFunc := @DrainToHandle;
  if PlatformIsTerminal(F.Handle) then
    F.FlushFunc := @DrainToHandle;
end;

procedure OpenTextHandle(var F: TextRec);
const
  Actions: array[fmInput..fmAppend] of TOpenAction = (oaRead, oaCreateForWriting, oaUpdate, oaAppend);
begin
  if (F.Mode < fmInput) or (F.Mode > fmAppend) then
    InOutRes := NotAssignedError
  else if OpenByName(NamePlace(F), Actions[F.Mode], F.Handle) then
    AttachHandleDriver(F);
end;

{ A closed file with no name and no driver. }
procedure ClearText(out F: TextRec);
const
  LineEnds: array[TTextLineBreakStyle] of TLineEndStr = (#10, #13#10, #13);
begin
  FillChar(F, SizeOf(F), 0);
  F.Handle := UnusedHandle;
  F.Mode := fmClosed;
  F.BufSize := TextRecBufSize;
  F.BufPtr := @F.Buffer;
  F.LineEnd := LineEnds[DefaultTextLineBreakStyle];
end;

procedure AssignText(out F: TextRec; const Name: UnicodeString);
begin
  ClearText(F);
  F.OpenFunc := @OpenTextHandle;
  StoreName(NamePlace(F), Name);
end;

procedure CloseText(var State: TextRec);
begin
  if InOutRes <> 0 then
    Exit;
  if (State.Mode < fmInput) or (State.Mode > fmAppend) then
  begin
    InOutRes := NotOpenError;
    Exit;
  end;
  if State.Mode = fmOutput then
    CallDriver(State, State.InOutFunc);
  CallDriver(State, State.CloseFunc);
  State.Mode := fmClosed;
  State.BufPos := 0;
  State.BufEnd := 0;
end;

procedure Close(var F: Text);
begin
  CloseText(TextRec(F));
  ForgetLongName(NamePlace(TextRec(F)));
end;

procedure OpenText(var F: Text; Mode: LongInt);
var
  State: TextRec absolute F;
begin
  if IsOpenMode(State.Mode) then
    CloseText(State);
  if not IsClosed(State.Mode) then
    Exit;
  State.Mode := Mode;
  State.BufPos := 0;
  State.BufEnd := 0;
  State.CodePage := ResolveCodePage(State.CodePage);
  CallDriver(State, State.OpenFunc);
  if InOutRes <> 0 then
    State.Mode := fmClosed;
end;

procedure Reset(var F: Text);
begin
  OpenText(F, fmInput);
end;

procedure Rewrite(var F: Text);
begin
  OpenText(F, fmOutput);
end;

procedure Append(var F: Text);
begin
  OpenText(F, fmAppend);
end;

{ The file may be a standard one, in a thread that System has not met yet. }
function TextAllowsAfterAll(var F: TextRec; Wanted: LongInt): Boolean; noinline;
begin
  MeetThread;
  if F.Mode <> Wanted then
    RefuseMode(F.Mode, Wanted);
  Result := InOutRes = 0;
end;

{ Whether no error is pending and F is open in the mode wanted. }
function TextAllows(var F: TextRec; Wanted: LongInt): Boolean; inline;
begin
  Result := ((F.Mode = Wanted) and (InOutRes = 0)) or TextAllowsAfterAll(F, Wanted);
end;

procedure Flush(var F: Text);
begin
  if TextAllows(TextRec(F), fmOutput) then
    CallDriver(TextRec(F), TextRec(F).InOutFunc);
end;

procedure UseTextBuffer(var F: Text; var Buffer; Size: SizeInt); compilerproc;
begin
  TextRec(F).BufPtr := @Buffer;
  TextRec(F).BufSize := Size;
  TextRec(F).BufPos := 0;
  TextRec(F).BufEnd := 0;
end;

procedure SetTextBuf(var F: Text; var Buffer; Size: SizeInt);
begin
  UseTextBuffer(F, Buffer, Size);
end;

procedure SetTextLineEnding(var F: Text; Ending: ShortString);
begin
  TextRec(F).LineEnd := Ending;
end;

function GetTextCodePage(var F: Text): TSystemCodePage;
begin
  Result := TextRec(F).CodePage;
end;

procedure SetTextCodePage(var F: Text; CodePage: TSystemCodePage);
begin
  TextRec(F).CodePage := ResolveCodePage(CodePage);
end;

{$if FPC_FULLVERSION >= 30203}
function GetTextAutoFlush(var F: Text): Boolean;
begin
  Result := TextAllows(TextRec(F), fmOutput) and (TextRec(F).FlushFunc <> nil);
end;

procedure SetTextAutoFlush(var F: Text; AutoFlush: Boolean);
begin
  if not TextAllows(TextRec(F), fmOutput) then
    Exit;
  TextRec(F).FlushFunc := nil;
  if AutoFlush then
    TextRec(F).FlushFunc := TextRec(F).InOutFunc;
end;
{$endif}
