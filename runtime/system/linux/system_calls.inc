{ The link names through which BaseUnix and Syscall reach errno and the kernel. }

function GetErrno: LongInt; [public, alias: 'FPC_SYS_GETERRNO'];
begin
  Result := LibcErrno^;
end;

procedure SetErrno(Value: LongInt); [public, alias: 'FPC_SYS_SETERRNO'];
begin
  LibcErrno^ := Value;
end;

function SystemCall0(Number: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL0'];
begin
  Result := LibcSyscall(Number);
end;

function SystemCall1(Number, A: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL1'];
begin
  Result := LibcSyscall(Number, A);
end;

function SystemCall2(Number, A, B: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL2'];
begin
  Result := LibcSyscall(Number, A, B);
end;

function SystemCall3(Number, A, B, C: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL3'];
begin
  Result := LibcSyscall(Number, A, B, C);
end;

function SystemCall4(Number, A, B, C, D: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL4'];
begin
  Result := LibcSyscall(Number, A, B, C, D);
end;

function SystemCall5(Number, A, B, C, D, E: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL5'];
begin
  Result := LibcSyscall(Number, A, B, C, D, E);
end;

function SystemCall6(Number, A, B, C, D, E, F: SizeInt): SizeInt; [public, alias: 'FPC_SYSCALL6'];
begin
  Result := LibcSyscall(Number, A, B, C, D, E, F);
end;
