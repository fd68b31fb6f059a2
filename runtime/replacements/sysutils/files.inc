{ The three standard handles are the console, which behaves as a terminal does. No name is a file's. }

function ReadConsole(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt; external name 'WAGER_READ_CONSOLE';
function WriteConsole(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt; external name 'WAGER_WRITE_CONSOLE';

{ ---- Handles ---- }

{ The reason for which a routine fails on a handle, given that for the console. }
function ReasonFor(Handle: THandle; OnConsole: Integer): Integer;
begin
  if (Handle >= StdInputHandle) and (Handle <= StdErrorHandle) then
    Result := OnConsole
  else
    Result := BadHandle;
end;

{ Waits for Count bytes, or for the end of a line. }
function FileRead(Handle: THandle; out Buffer; Count: LongInt): LongInt;
var
  Bytes: PChar;
begin
  if Handle <> StdInputHandle then
    Exit(FailWith(BadHandle));
  if Count < 0 then
    Exit(FailWith(InvalidArgument));
  Bytes := @Buffer;
  Result := 0;
  while ReadConsole(Handle, Bytes + Result, Count - Result) > 0 do
  begin
    Inc(Result);
    if Bytes[Result - 1] = LineEnding then
      Break;
  end;
end;

function FileWrite(Handle: THandle; const Buffer; Count: LongInt): LongInt;
begin
  if (Handle <> StdOutputHandle) and (Handle <> StdErrorHandle) then
    Exit(FailWith(BadHandle));
  if Count < 0 then
    Exit(FailWith(InvalidArgument));
  Result := WriteConsole(Handle, @Buffer, Count);
end;

function FileSeek(Handle: THandle; FOffset: Int64; Origin: LongInt): Int64;
begin
  Result := FailWith(ReasonFor(Handle, IllegalSeek));
end;

function FileSeek(Handle: THandle; FOffset, Origin: LongInt): LongInt;
begin
  Result := FileSeek(Handle, Int64(FOffset), Origin);
end;

function FileTruncate(Handle: THandle; Size: Int64): Boolean;
begin
  Result := FalseWith(ReasonFor(Handle, InvalidArgument));
end;

function FileFlush(Handle: THandle): Boolean;
begin
  Result := FalseWith(ReasonFor(Handle, InvalidArgument));
end;

type
  TFileDate = {$if FPC_FULLVERSION >= 30203}TOSTimestamp{$else}LongInt{$endif};

function FileGetDate(Handle: THandle): TFileDate;
begin
  Result := FailWith(ReasonFor(Handle, InvalidArgument));
end;

function FileSetDate(Handle: THandle; Age: TFileDate): LongInt;
begin
  Result := FailWith(ReasonFor(Handle, InvalidArgument));
end;

{ The console stays open. }
procedure FileClose(Handle: THandle);
begin
end;

{ ---- Names ---- }

function FileOpen(const FileName: RawByteString; Mode: Integer): THandle;
begin
  Result := FailWith(NoSuchFile);
end;

function FileCreate(const FileName: RawByteString): THandle;
begin
  Result := FailWith(NoSuchFile);
end;

function FileCreate(const FileName: RawByteString; Rights: Integer): THandle;
begin
  Result := FileCreate(FileName);
end;

function FileCreate(const FileName: RawByteString; ShareMode: Integer; Rights: Integer): THandle;
begin
  Result := FileCreate(FileName);
end;

function FileExists(const FileName: RawByteString; FollowLink: Boolean): Boolean;
begin
  Result := FalseWith(NoSuchFile);
end;

function DirectoryExists(const Directory: RawByteString; FollowLink: Boolean): Boolean;
begin
  Result := FalseWith(NoSuchFile);
end;

function DeleteFile(const FileName: RawByteString): Boolean;
begin
  Result := FalseWith(NoSuchFile);
end;

function RenameFile(const OldName, NewName: RawByteString): Boolean;
begin
  Result := FalseWith(NoSuchFile);
end;

function FileAge(const FileName: RawByteString): TFileDate;
begin
  Result := FailWith(NoSuchFile);
end;

function FileGetAttr(const FileName: RawByteString): LongInt;
begin
  Result := FailWith(NoSuchFile);
end;

function FileSetAttr(const FileName: RawByteString; Attr: LongInt): LongInt;
begin
  Result := FailWith(NoSuchFile);
end;

function FileGetSymLinkTarget(const FileName: RawByteString; out SymLinkRec: TRawByteSymLinkRec): Boolean;
begin
  SymLinkRec := Default(TRawByteSymLinkRec);
  Result := FalseWith(NoSuchFile);
end;

function InternalFindFirst(const Path: RawByteString; Attr: LongInt; out Rslt: TAbstractSearchRec;
  var Name: RawByteString): LongInt;
begin
  Rslt.FindHandle := feInvalidHandle;
  Result := FailWith(NoSuchFile);
end;

function InternalFindNext(var Rslt: TAbstractSearchRec; var Name: RawByteString): LongInt;
begin
  Result := FailWith(NoSuchFile);
end;

procedure InternalFindClose(var Handle: THandle);
begin
  Handle := feInvalidHandle;
end;

function DiskFree(Drive: Byte): Int64;
begin
  Result := FailWith(NoSuchFile);
end;

function DiskSize(Drive: Byte): Int64;
begin
  Result := FailWith(NoSuchFile);
end;
