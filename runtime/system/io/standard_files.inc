{ Input, Output and the error files, of which each thread has its own. }

type
  TStandardFileVisitor = procedure(var F: TextRec; Mode: LongInt; Handle: THandle);

procedure VisitStandardFiles(Visit: TStandardFileVisitor); inline;
begin
  Visit(TextRec(Input), fmInput, StdInputHandle);
  Visit(TextRec(Output), fmOutput, StdOutputHandle);
  Visit(TextRec(StdOut), fmOutput, StdOutputHandle);
  Visit(TextRec(ErrOutput), fmOutput, StdErrorHandle);
  Visit(TextRec(StdErr), fmOutput, StdErrorHandle);
end;

procedure SysInitStdIO;
begin
  VisitStandardFiles(@OpenStandardFile);
end;

{$ifndef EMBEDDED}
var
  { For the first thread, which does nearly all of a program's input. Output keeps its small buffer,
    so that a program that is killed loses little, and one that fills the disk is told. }
  LargeInputBuffer: array[0..16383] of Char;
{$endif}

procedure EnlargeInputBuffer; inline;
begin
{$ifndef EMBEDDED}
  UseTextBuffer(Input, LargeInputBuffer, SizeOf(LargeInputBuffer));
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

function StandardInput: PText; compilerproc; inline;
begin
  Result := @Input;
end;

function StandardOutput: PText; compilerproc; inline;
begin
  Result := @Output;
end;
