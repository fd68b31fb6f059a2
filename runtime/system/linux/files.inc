{ Files and directories on Linux. Every routine reports a failure through InOutRes. }

const
  ErrnoInterrupted = 4;
  ErrnoTryAgain = 11;
  ErrnoIsFolder = 21;
  ErrnoReadOnlyFileSystem = 30;

  { An errno that is not listed is its own I/O error. }
  IoErrors: array[0..18] of record
    Errno, Error: Byte;
  end = (
    (Errno: 4; Error: DiskWriteError), { EINTR }
    (Errno: 5; Error: DiskWriteError), { EIO }
    (Errno: 9; Error: 6), { EBADF }
    (Errno: 11; Error: DiskWriteError), { EAGAIN }
    (Errno: 12; Error: 217), { ENOMEM }
    (Errno: 13; Error: AccessDeniedError), { EACCES }
    (Errno: 14; Error: 217), { EFAULT }
    (Errno: 16; Error: AccessDeniedError), { EBUSY }
    (Errno: 17; Error: AccessDeniedError), { EEXIST }
    (Errno: 20; Error: AccessDeniedError), { ENOTDIR }
    (Errno: 21; Error: AccessDeniedError), { EISDIR }
    (Errno: 22; Error: 218), { EINVAL }
    (Errno: 23; Error: 4), { ENFILE }
    (Errno: 24; Error: 4), { EMFILE }
    (Errno: 28; Error: DiskWriteError), { ENOSPC }
    (Errno: 30; Error: AccessDeniedError), { EROFS }
    (Errno: 32; Error: DiskWriteError), { EPIPE }
    (Errno: 36; Error: PathNotFoundError), { ENAMETOOLONG }
    (Errno: 39; Error: AccessDeniedError)); { ENOTEMPTY }

{ Takes what a libc call returned, and records errno if that was a failure. }
function CallSucceeded(Returned: Int64): Boolean;
var
  Index: SizeInt;
begin
  Result := Noted(Returned) >= 0;
  if Result then
    Exit;
  InOutRes := LibcErrno^;
  for Index := 0 to High(IoErrors) do
    if IoErrors[Index].Errno = LibcErrno^ then
      InOutRes := IoErrors[Index].Error;
end;

function PlatformOpen(Path: PChar; Action: TOpenAction; out Handle: THandle): Boolean;
const
  Flags: array[TOpenAction] of LongInt = (0, 1, 2, &1101, &1102, &2001);
  Permissions = &666;
begin
  repeat
    Handle := LibcOpen(Path, Flags[Action], LongInt(Permissions));
  until (Handle >= 0) or (LibcErrno^ <> ErrnoInterrupted);
  if (Handle < 0) and (Action = oaUpdate) and (LibcErrno^ = ErrnoReadOnlyFileSystem) then
    Exit(PlatformOpen(Path, oaRead, Handle));
  Result := CallSucceeded(Handle);
end;

{ The standard handles stay open. }
procedure PlatformClose(Handle: THandle);
begin
  if (Handle < StdInputHandle) or (Handle > StdErrorHandle) then
    CallSucceeded(LibcClose(Handle));
end;

function ShouldRetry(Returned: SizeInt): Boolean;
begin
  Result := (Returned < 0) and ((LibcErrno^ = ErrnoInterrupted) or (LibcErrno^ = ErrnoTryAgain));
end;

function PlatformRead(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt;
begin
  repeat
    Result := LibcRead(Handle, Buffer, Count);
  until not ShouldRetry(Result);
  if not CallSucceeded(Result) then
    Result := 0;
end;

{ Writes fewer than Count bytes only on failure. }
function PlatformWrite(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt;
var
  Written: SizeInt;
begin
  Result := 0;
  while Result < Count do
  begin
    repeat
      Written := LibcWrite(Handle, PChar(Buffer) + Result, Count - Result);
    until not ShouldRetry(Written);
    if not CallSucceeded(Written) or (Written = 0) then
      Exit;
    Inc(Result, Written);
  end;
end;

function PlatformSeek(Handle: THandle; Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  Result := LibcSeek(Handle, Offset, Ord(Origin));
  CallSucceeded(Result);
end;

procedure PlatformTruncate(Handle: THandle; Size: Int64);
begin
  CallSucceeded(LibcTruncate(Handle, Size));
end;

{ From 3.3.1 on, pipes and sockets count too. Like a terminal, they have no position. }
function PlatformIsTerminal(Handle: THandle): Boolean;
begin
{$if FPC_FULLVERSION >= 30301}
  Result := LibcSeek(Handle, 0, Ord(soFromHere)) < 0;
{$else}
  Result := LibcIsTerminal(Handle) = 1;
{$endif}
end;

procedure PlatformErase(Path: PChar);
begin
  if not CallSucceeded(LibcUnlink(Path)) and (LibcErrno^ = ErrnoIsFolder) then
    InOutRes := FileNotFoundError;
end;

function PlatformRename(OldPath, NewPath: PChar): Boolean;
begin
  Result := CallSucceeded(LibcRename(OldPath, NewPath));
end;

procedure PlatformMakeDirectory(Path: PChar);
begin
  CallSucceeded(LibcMkdir(Path, &777));
end;

procedure PlatformRemoveDirectory(Path: PChar);
const
  CurrentDirectoryError = 16;
begin
  if (Path[0] = '.') and (Path[1] = #0) then
    InOutRes := CurrentDirectoryError
  else
    CallSucceeded(LibcRmdir(Path));
end;

procedure PlatformChangeDirectory(Path: PChar);
begin
  if not CallSucceeded(LibcChdir(Path)) and (InOutRes = FileNotFoundError) then
    InOutRes := PathNotFoundError;
end;

{ Empty if the directory has no name any more. }
function PlatformCurrentDirectory(Drive: Byte): RawByteString;
var
  Buffer: array[0..MaxPathLen] of Char;
begin
  Result := LibcGetcwd(@Buffer[0], Length(Buffer));
  SetCodePage(Result, DefaultFileSystemCodePage, False);
end;
