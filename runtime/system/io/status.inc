{ The pending I/O error of a thread. }

const
  FileNotFoundError = 2;
  PathNotFoundError = 3;
  AccessDeniedError = 5;
  DiskReadError = 100;
  DiskWriteError = 101;
  NotAssignedError = 102;
  NotOpenError = 103;
  NotOpenForInputError = 104;
  NotOpenForOutputError = 105;
  InvalidNumberError = 106;

function IOResult: Word;
begin
  Result := InOutRes;
  InOutRes := 0;
end;

procedure CheckIo; compilerproc; inline;
begin
  if InOutRes <> 0 then
    FailWithCode(IOResult);
end;

{ Reports a file in Mode as unfit for reading (fmInput) or writing (fmOutput). }
procedure RefuseMode(Mode, Wanted: LongInt);
begin
  if InOutRes <> 0 then
    Exit;
  if (Mode <> fmInput) and (Mode <> fmOutput) then
    InOutRes := NotOpenError
  else if Wanted = fmInput then
    InOutRes := NotOpenForInputError
  else
    InOutRes := NotOpenForOutputError;
end;

{ What the platform's files are asked to do. }
type
  TOpenAction = (oaRead, oaWrite, oaUpdate, oaCreateForWriting, oaCreateForUpdate, oaAppend);
  TSeekOrigin = (soFromStart, soFromHere, soFromEnd);
