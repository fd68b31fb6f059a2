{ Files and directories on Windows. Every routine reports a failure through InOutRes. }

type
  TPlatformPath = UnicodeString;
  PPathChar = PWideChar;

const
  ERROR_WRITE_PROTECT = 19;
  ERROR_GEN_FAILURE = 31;
  ERROR_SHARING_VIOLATION = 32;
  ERROR_BROKEN_PIPE = 109;
  ERROR_DIR_NOT_EMPTY = 145;
  ERROR_ALREADY_EXISTS = 183;
  INVALID_HANDLE_VALUE = High(THandle);
  INVALID_FILE_ATTRIBUTES = High(DWord);
  FILE_ATTRIBUTE_DIRECTORY = $10;

  { The most that one call reads or writes. }
  LargestTransfer = 1 shl 30;

{ Windows takes '/' for '\' itself, except in a path that starts with '\\?\'. }
function PlatformPath(const Name: UnicodeString): TPlatformPath;
var
  Index: SizeInt;
begin
  Result := Name;
  for Index := 1 to Length(Name) do
    if (Name[Index] < #128) and (Name[Index] <> DirectorySeparator)
      and (Chr(Ord(Name[Index])) in AllowDirectorySeparators) then
      Result[Index] := DirectorySeparator;
end;

function PlatformPath(const Name: RawByteString): TPlatformPath;
begin
  Result := PlatformPath(UnicodeString(Name));
end;

{ Turbo Pascal's numbers are DOS's, as Windows's are, but for the errors of devices. }
function IoErrorOf(Error: DWord): Word;
const
  FirstDeviceError = 150;
begin
  case Error of
    ERROR_WRITE_PROTECT..ERROR_GEN_FAILURE:
      Result := FirstDeviceError + Error - ERROR_WRITE_PROTECT;
    ERROR_SHARING_VIOLATION, ERROR_DIR_NOT_EMPTY, ERROR_ALREADY_EXISTS:
      Result := AccessDeniedError;
  else
    Result := Word(Error);
  end;
end;

{ Takes what a call returned, and records the last error if that was a failure. }
function CallSucceeded(Returned: LongBool): Boolean;
begin
  Result := Returned;
  if not Result then
    InOutRes := IoErrorOf(WinGetLastError);
end;

{ What others may do to a file while it is open. FileMode decides for every kind of file. }
function SharingOfFileMode: DWord;
const
  Exclusive = $10;
  DenyWrite = $20;
  DenyNone = $40;
  FILE_SHARE_READ = 1;
begin
  if FileMode and Exclusive <> 0 then
    Result := 0
  else if FileMode and (DenyWrite or DenyNone) = DenyNone then
    Result := fmShareDenyNoneFlags
  else
    Result := FILE_SHARE_READ;
end;

function PlatformSeek(Handle: THandle; Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  if not CallSucceeded(WinSetFilePointerEx(Handle, Offset, Result, Ord(Origin))) then
    Result := -1;
end;

function PlatformOpen(Path: PPathChar; Action: TOpenAction; out Handle: THandle): Boolean;
const
  Reads = $80000000;
  Writes = $40000000;
  CREATE_ALWAYS = 2;
  OPEN_EXISTING = 3;
  FILE_ATTRIBUTE_NORMAL = $80;
  Accesses: array[TOpenAction] of DWord = (Reads, Writes, Reads or Writes, Writes, Reads or Writes, Writes);
  Dispositions: array[TOpenAction] of DWord = (OPEN_EXISTING, OPEN_EXISTING, OPEN_EXISTING,
    CREATE_ALWAYS, CREATE_ALWAYS, OPEN_EXISTING);
  { A child process gets the handle, as on Linux. }
  Inheritable: record
    Size: DWord;
    Descriptor: Pointer;
    IsInherited: LongInt;
  end = (Size: 24; Descriptor: nil; IsInherited: 1);
var
  Position: Int64;
begin
  Handle := WinCreateFileW(Path, Accesses[Action], SharingOfFileMode, @Inheritable, Dispositions[Action],
    FILE_ATTRIBUTE_NORMAL, 0);
  Result := CallSucceeded(Handle <> INVALID_HANDLE_VALUE);
  { A device has no end to go to. }
  if Result and (Action = oaAppend) then
    WinSetFilePointerEx(Handle, 0, Position, Ord(soFromEnd));
end;

function IsStandardHandle(Handle: THandle): Boolean;
begin
  Result := (Handle = StdInputHandle) or (Handle = StdOutputHandle) or (Handle = StdErrorHandle);
end;

{ The standard handles stay open. }
procedure PlatformClose(Handle: THandle);
begin
  if not IsStandardHandle(Handle) then
    WinCloseHandle(Handle);
end;

{ A pipe whose other end is closed is at its end. }
function PlatformRead(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt;
var
  Done: DWord;
begin
  Result := 0;
  while Result < Count do
  begin
    if not WinReadFile(Handle, Buffer + Result, Smaller(Count - Result, LargestTransfer), Done, nil) then
    begin
      CallSucceeded(WinGetLastError = ERROR_BROKEN_PIPE);
      Exit;
    end;
    Inc(Result, Done);
    if Done < LargestTransfer then
      Exit;
  end;
end;

{ Writes fewer than Count bytes only on failure. }
function PlatformWrite(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt;
var
  Done: DWord;
begin
  Result := 0;
  while (Result < Count)
    and CallSucceeded(WinWriteFile(Handle, Buffer + Result, Smaller(Count - Result, LargestTransfer), Done, nil))
    and (Done > 0) do
    Inc(Result, Done);
end;

procedure PlatformTruncate(Handle: THandle; Size: Int64);
begin
  if PlatformSeek(Handle, Size, soFromStart) >= 0 then
    CallSucceeded(WinSetEndOfFile(Handle));
end;

function IsConsoleHandle(Handle: THandle): Boolean;
var
  Mode, Error: DWord;
begin
  Error := WinGetLastError;
  Result := WinGetConsoleMode(Handle, Mode);
  WinSetLastError(Error);
end;

{ As in fpc, the standard handles count wherever they lead. }
function PlatformIsTerminal(Handle: THandle): Boolean;
begin
  Result := IsStandardHandle(Handle) or IsConsoleHandle(Handle);
end;

function IsDirectory(Path: PPathChar): Boolean;
var
  Attributes: DWord;
begin
  Attributes := WinGetFileAttributesW(Path);
  Result := (Attributes <> INVALID_FILE_ATTRIBUTES) and (Attributes and FILE_ATTRIBUTE_DIRECTORY <> 0);
end;

procedure PlatformErase(Path: PPathChar);
begin
  if not CallSucceeded(WinDeleteFileW(Path)) and (InOutRes = AccessDeniedError) and IsDirectory(Path) then
    InOutRes := FileNotFoundError;
end;

function PlatformRename(OldPath, NewPath: PPathChar): Boolean;
begin
  Result := CallSucceeded(WinMoveFileW(OldPath, NewPath));
end;

procedure PlatformMakeDirectory(Path: PPathChar);
begin
  CallSucceeded(WinCreateDirectoryW(Path, nil));
end;

procedure PlatformRemoveDirectory(Path: PPathChar);
const
  CurrentDirectoryError = 16;
begin
  if (Path[0] = '.') and (Path[1] = #0) then
    InOutRes := CurrentDirectoryError
  else
    CallSucceeded(WinRemoveDirectoryW(Path));
end;

{ Empty if there is none. }
function FullPath(Path: PPathChar): UnicodeString;
var
  Room, Count: DWord;
begin
  Count := MaxPathLen;
  repeat
    Room := Count;
    SetLength(Result, Room);
    Count := WinGetFullPathNameW(Path, Room, Pointer(Result), nil);
  until Count < Room;
  SetLength(Result, Count);
end;

{ Windows looks for the current directory of a drive in a variable such as '=C:', which it does not set. }
procedure RememberDriveDirectory;
var
  Directory: UnicodeString;
begin
  Directory := FullPath('.');
  if (Length(Directory) > 1) and (Directory[2] = DriveSeparator) then
    WinSetEnvironmentVariableW(PWideChar('=' + Copy(Directory, 1, 2)), PWideChar(Directory));
end;

procedure PlatformChangeDirectory(Path: PPathChar);
begin
  if CallSucceeded(WinSetCurrentDirectoryW(Path)) then
    RememberDriveDirectory
  else if InOutRes = FileNotFoundError then
    InOutRes := PathNotFoundError;
end;

{ Drive 0 is the current one, and 1 is A. A drive that is missing gives its root. }
function PlatformCurrentDirectory(Drive: Byte): RawByteString;
var
  Name: array[0..2] of WideChar = '?:'#0;
begin
  if Drive = 0 then
    Exit(UTF8Encode(FullPath('.')));
  Name[0] := WideChar(Ord('A') + Drive - 1);
  Result := UTF8Encode(FullPath(@Name[0]));
end;

{ It ends in a separator. }
function PlatformScratchFolder: RawByteString;
var
  Buffer: array[0..MaxPathLen + 1] of WideChar;
begin
  Result := UTF8Encode(WideCharLenToString(@Buffer[0], WinGetTempPathW(Length(Buffer), @Buffer[0])));
end;
