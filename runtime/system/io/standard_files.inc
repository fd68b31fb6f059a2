{ Input, Output and the error files, of which each thread has its own. }

{$ifndef EMBEDDED}
var
  { Larger buffers for the first thread, which does nearly all of a program's input and output. }
  FirstThreadBuffers: record
    Taken: Boolean;
    ForInput, ForOutput: array[0..16383] of Char;
  end;
{$endif}

procedure OpenStandardFile(out F: TextRec; Mode: LongInt; Handle: THandle);
begin
  ClearText(F);
  F.OpenFunc := @OpenTextHandle;
  F.Mode := Mode;
  F.Handle := Handle;
  AttachHandleDriver(F);
end;

procedure SysInitStdIO;
begin
  OpenStandardFile(TextRec(Input), fmInput, StdInputHandle);
  OpenStandardFile(TextRec(Output), fmOutput, StdOutputHandle);
  OpenStandardFile(TextRec(StdOut), fmOutput, StdOutputHandle);
  OpenStandardFile(TextRec(ErrOutput), fmOutput, StdErrorHandle);
  OpenStandardFile(TextRec(StdErr), fmOutput, StdErrorHandle);
end;

procedure InitStandardFiles;
begin
  SysInitStdIO;
{$ifndef EMBEDDED}
  if FirstThreadBuffers.Taken then
    Exit;
  FirstThreadBuffers.Taken := True;
  UseTextBuffer(Input, FirstThreadBuffers.ForInput, SizeOf(FirstThreadBuffers.ForInput));
  UseTextBuffer(Output, FirstThreadBuffers.ForOutput, SizeOf(FirstThreadBuffers.ForOutput));
{$endif}
end;

{ Works even while an error is pending. }
procedure FlushIfWritten(var F: TextRec);
begin
  if (F.Mode = fmOutput) and (F.BufPos > 0) then
    CallDriver(F, F.InOutFunc);
end;

procedure SysFlushStdIO;
begin
  FlushIfWritten(TextRec(Output));
  FlushIfWritten(TextRec(ErrOutput));
  FlushIfWritten(TextRec(StdOut));
  FlushIfWritten(TextRec(StdErr));
end;

procedure FlushStandardFiles;
begin
  SysFlushStdIO;
end;

{ A thread that C started has not been through InitThread, and nothing flushes at its end. }
procedure AdoptThread; noinline;
begin
  SysInitStdIO;
  TextRec(Output).FlushFunc := TextRec(Output).InOutFunc;
end;

function WithStandardFiles(var F: Text): PText; inline;
begin
  if TextRec(F).Mode = 0 then
    AdoptThread;
  Result := @F;
end;

function StandardInput: PText; compilerproc; inline;
begin
  Result := WithStandardFiles(Input);
end;

function StandardOutput: PText; compilerproc; inline;
begin
  Result := WithStandardFiles(Output);
end;
