{ The environment is empty, and there is no other program to run. }

function GetEnvironmentVariable(const EnvVar: AnsiString): AnsiString;
begin
  Result := '';
end;

function GetEnvironmentVariableCount: Integer;
begin
  Result := 0;
end;

function GetEnvironmentString(Index: Integer): AnsiString;
begin
  Result := '';
end;

function ExecuteProcess(const Path: RawByteString; const ComLine: RawByteString; Flags: TExecuteFlags): Integer;
const
  { The status with which a shell reports a missing command. }
  NotFound = 127;
var
  Failure: EOSError;
begin
  Result := FailWith(NoSuchFile);
  Failure := EOSError.CreateFmt(SExecuteProcessFailed, [Path, NotFound]);
  Failure.ErrorCode := NotFound;
  raise Failure;
end;

function ExecuteProcess(const Path: RawByteString; const ComLine: array of RawByteString;
  Flags: TExecuteFlags): Integer;
begin
  Result := ExecuteProcess(Path, RawByteString(''), Flags);
end;

function ExecuteProcess(const Path: UnicodeString; const ComLine: UnicodeString; Flags: TExecuteFlags): Integer;
begin
  Result := ExecuteProcess(RawByteString(Path), RawByteString(''), Flags);
end;

function ExecuteProcess(const Path: UnicodeString; const ComLine: array of UnicodeString;
  Flags: TExecuteFlags): Integer;
begin
  Result := ExecuteProcess(RawByteString(Path), RawByteString(''), Flags);
end;
