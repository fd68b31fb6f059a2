{ How the standard files start. A program with windows has no console: Input, Output and ErrOutput
  are closed, and what goes to StdOut or StdErr, as the report of an error does, is shown in a message box. }

var
  Report: array[0..4095] of Char;
  ReportLength: SizeInt;
  ReportLock: LongInt;

procedure ShowInMessageBox(Message: PChar);
var
  MessageBox: function(Owner: THandle; Message, Caption: PWideChar; Style: DWord): LongInt; stdcall;
  Wide: array[0..High(Report)] of WideChar;
begin
  CodePointer(MessageBox) := SystemRoutine('user32.dll', 'MessageBoxW');
  if Assigned(MessageBox) and (WinMultiByteToWideChar(DefaultSystemCodePage, 0, Message, -1, @Wide[0], Length(Wide)) > 0) then
    MessageBox(0, @Wide[0], 'Error', 0);
end;

procedure PlatformShowReport;
var
  Taken: array[0..High(Report)] of Char;
begin
  if ReportLength = 0 then
    Exit;
  AcquireSpinLock(ReportLock);
  Move(Report, Taken, ReportLength);
  Taken[ReportLength] := #0;
  ReportLength := 0;
  ReleaseSpinLock(ReportLock);
  if (Taken[0] <> #0) and not NoErrMsg then
    ShowInMessageBox(@Taken[0]);
end;

procedure DrainToReport(var F: TextRec);
var
  Moved, Count: SizeInt;
begin
  Moved := 0;
  repeat
    AcquireSpinLock(ReportLock);
    Count := Smaller(F.BufPos - Moved, High(Report) - ReportLength);
    Move(PChar(F.BufPtr)[Moved], Report[ReportLength], Count);
    Inc(ReportLength, Count);
    ReleaseSpinLock(ReportLock);
    Inc(Moved, Count);
    if Moved < F.BufPos then
      PlatformShowReport;
  until Moved = F.BufPos;
  F.BufPos := 0;
end;

procedure CloseReport(var F: TextRec);
begin
  PlatformShowReport;
end;

procedure OpenReport(var F: TextRec);
begin
  F.Mode := fmOutput;
  F.InOutFunc := @DrainToReport;
  F.FlushFunc := @DrainToReport;
  F.CloseFunc := @CloseReport;
end;

procedure OpenStandardFile(var F: TextRec; Mode: LongInt; Handle: THandle);
const
  CodePages: array[Boolean] of TStandardCodePageEnum = (scpConsoleOutput, scpConsoleInput);
begin
  ClearText(F);
  F.OpenFunc := @OpenTextHandle;
  if IsConsole then
  begin
    F.Mode := Mode;
    F.Handle := Handle;
    F.CodePage := CodePageByWindows(CodePages[Mode = fmInput]);
    AttachHandleDriver(F);
  end
  else if (@F = @StdOut) or (@F = @StdErr) then
  begin
    F.OpenFunc := @OpenReport;
    OpenReport(F);
  end;
end;
