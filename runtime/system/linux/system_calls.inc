{ The link names through which BaseUnix and Syscall reach errno and the kernel. }

threadvar
  { It is apart from C's errno, which any string conversion or allocation may change. }
  KernelErrno: LongInt;

{ Passes on what a call of the C library returned, and keeps the cause of a failure. }
function Noted(Returned: Int64): Int64;
begin
  if Returned = -1 then
    KernelErrno := LibcErrno^;
  Result := Returned;
end;

function GetErrno: LongInt; [public, alias: 'FPC_SYS_GETERRNO'];
begin
  Result := KernelErrno;
end;

procedure SetErrno(Value: LongInt); [public, alias: 'FPC_SYS_SETERRNO'];
begin
  KernelErrno := Value;
end;

function SystemCall0(Number: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL0'];
begin
  Result := Noted(LibcSyscall(Number));
end;

function SystemCall1(Number, A: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL1'];
begin
  Result := Noted(LibcSyscall(Number, A));
end;

function SystemCall2(Number, A, B: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL2'];
begin
  Result := Noted(LibcSyscall(Number, A, B));
end;

function SystemCall3(Number, A, B, C: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL3'];
begin
  Result := Noted(LibcSyscall(Number, A, B, C));
end;

function SystemCall4(Number, A, B, C, D: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL4'];
begin
  Result := Noted(LibcSyscall(Number, A, B, C, D));
end;

function SystemCall5(Number, A, B, C, D, E: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL5'];
begin
  Result := Noted(LibcSyscall(Number, A, B, C, D, E));
end;

function SystemCall6(Number, A, B, C, D, E, F: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL6'];
begin
  Result := Noted(LibcSyscall(Number, A, B, C, D, E, F));
end;

function KernelAccess(Path: PChar; Mode: LongInt): LongInt; [public, alias: 'FPC_SYSC_ACCESS'];
begin
  Result := Noted(LibcAccess(Path, Mode));
end;

function KernelChdir(Path: PChar): LongInt; [public, alias: 'FPC_SYSC_CHDIR'];
begin
  Result := Noted(LibcChdir(Path));
end;

function KernelClose(Handle: THandle): LongInt; [public, alias: 'FPC_SYSC_CLOSE'];
begin
  Result := Noted(LibcClose(Handle));
end;

function KernelDup(Handle: THandle): LongInt; [public, alias: 'FPC_SYSC_DUP'];
begin
  Result := Noted(LibcDup(Handle));
end;

function KernelDup2(Handle, Copied: THandle): LongInt; [public, alias: 'FPC_SYSC_DUP2'];
begin
  Result := Noted(LibcDup2(Handle, Copied));
end;

function KernelFork: LongInt; [public, alias: 'FPC_SYSC_FORK'];
begin
  Result := Noted(LibcFork);
end;

function KernelFstat(Handle: THandle; Status: Pointer): LongInt; [public, alias: 'FPC_SYSC_FSTAT'];
begin
  Result := Noted(LibcFstat(Handle, Status));
end;

function KernelFtruncate(Handle: THandle; Size: Int64): LongInt; [public, alias: 'FPC_SYSC_FTRUNCATE'];
begin
  Result := Noted(LibcTruncate(Handle, Size));
end;

function KernelGetcwd(Buffer: PChar; Size: SizeUInt): PChar; [public, alias: 'FPC_SYSC_GETCWD'];
begin
  Result := LibcGetcwd(Buffer, Size);
  if Result = nil then
    Noted(-1);
end;

function KernelGetpid: LongInt; [public, alias: 'FPC_SYSC_GETPID'];
begin
  Result := LibcGetpid;
end;

function KernelGetrlimit(Resource: LongInt; var Limit: TLibcLimit): LongInt; [public, alias: 'FPC_SYSC_GETRLIMIT'];
begin
  Result := Noted(LibcGetrlimit(Resource, Limit));
end;

function KernelGettimeofday(Time, Zone: Pointer): LongInt; [public, alias: 'FPC_SYSC_GETTIMEOFDAY'];
begin
  Result := Noted(LibcGettimeofday(Time, Zone));
end;

function KernelIoctl(Handle: THandle; Request: LongWord; Data: Pointer): LongInt; [public, alias: 'FPC_SYSC_IOCTL'];
begin
  Result := Noted(LibcIoctl(Handle, Request, Data));
end;

function KernelLseek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64; [public, alias: 'FPC_SYSC_LSEEK'];
begin
  Result := Noted(LibcSeek(Handle, Offset, Origin));
end;

function KernelMkdir(Path: PChar; Permissions: LongWord): LongInt; [public, alias: 'FPC_SYSC_MKDIR'];
begin
  Result := Noted(LibcMkdir(Path, Permissions));
end;

function KernelMmap(Start: Pointer; Size: SizeUInt; Protection, Flags, Handle: LongInt; Offset: Int64): Pointer; [public, alias: 'FPC_SYSC_MMAP'];
begin
  Result := LibcMmap(Start, Size, Protection, Flags, Handle, Offset);
  Noted(PtrInt(Result));
end;

function KernelMprotect(Start: Pointer; Size: SizeUInt; Protection: LongInt): LongInt; [public, alias: 'FPC_SYSC_MPROTECT'];
begin
  Result := Noted(LibcMprotect(Start, Size, Protection));
end;

function KernelMunmap(Start: Pointer; Size: SizeUInt): LongInt; [public, alias: 'FPC_SYSC_MUNMAP'];
begin
  Result := Noted(LibcMunmap(Start, Size));
end;

function KernelNanosleep(Wanted, Left: Pointer): LongInt; [public, alias: 'FPC_SYSC_NANOSLEEP'];
begin
  Result := Noted(LibcNanosleep(Wanted, Left));
end;

function KernelOpen(Path: PChar; Flags: LongInt; Permissions: LongWord): LongInt; [public, alias: 'FPC_SYSC_OPEN'];
begin
  Result := Noted(LibcOpen(Path, Flags, Permissions));
end;

function KernelRead(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt; [public, alias: 'FPC_SYSC_READ'];
begin
  Result := Noted(LibcRead(Handle, Buffer, Count));
end;

function KernelReadlink(Path, Buffer: PChar; Size: SizeUInt): LongInt; [public, alias: 'FPC_SYSC_READLINK'];
begin
  Result := Noted(LibcReadlink(Path, Buffer, Size));
end;

function KernelRename(OldPath, NewPath: PChar): LongInt; [public, alias: 'FPC_SYSC_RENAME'];
begin
  Result := Noted(LibcRename(OldPath, NewPath));
end;

function KernelRmdir(Path: PChar): LongInt; [public, alias: 'FPC_SYSC_RMDIR'];
begin
  Result := Noted(LibcRmdir(Path));
end;

function KernelSetrlimit(Resource: LongInt; var Limit: TLibcLimit): LongInt; [public, alias: 'FPC_SYSC_SETRLIMIT'];
begin
  Result := Noted(LibcSetrlimit(Resource, Limit));
end;

function KernelStat(Path: PChar; Status: Pointer): LongInt; [public, alias: 'FPC_SYSC_STAT'];
begin
  Result := Noted(LibcStat(Path, Status));
end;

function KernelTime(Place: Pointer): PtrInt; [public, alias: 'FPC_SYSC_TIME'];
begin
  Result := Noted(LibcTime(Place));
end;

function KernelUnlink(Path: PChar): LongInt; [public, alias: 'FPC_SYSC_UNLINK'];
begin
  Result := Noted(LibcUnlink(Path));
end;

function KernelWaitpid(Process: LongInt; Status: PLongInt; Options: LongInt): LongInt; [public, alias: 'FPC_SYSC_WAITPID'];
begin
  Result := Noted(LibcWaitpid(Process, Status, Options));
end;

function KernelWrite(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt; [public, alias: 'FPC_SYSC_WRITE'];
begin
  Result := Noted(LibcWrite(Handle, Buffer, Count));
end;

procedure KernelExit(Status: LongInt); [public, alias: 'FPC_SYSC_EXIT'];
begin
  LibcExitAtOnce(Status);
end;

{ It reads envp, which a program may have replaced, and not the C library's list. }
function FindInEnvironment(Name: PChar): PChar; [public, alias: 'FPC_SYSC_FPGETENVPCHAR'];
var
  Entry: PPChar;
  Count: SizeInt;
begin
  Entry := envp;
  if (Entry = nil) or (Name = nil) then
    Exit(nil);
  Count := 0;
  while not (Name[Count] in [#0, '=']) do
    Inc(Count);
  while Entry^ <> nil do
  begin
    if (CompareChar0(Entry^^, Name^, Count) = 0) and (Entry^[Count] = '=') then
      Exit(Entry^ + Count + 1);
    Inc(Entry);
  end;
  Result := nil;
end;
