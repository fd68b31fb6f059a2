{ %TARGET=linux }
{ BaseUnix, Linux and Syscall have the routines and the records of a stock fpc's. }
{$mode objfpc}{$H+}
uses BaseUnix, Unix, Linux, Syscall, Sockets, SysUtils;
var
  Caught: Boolean;

procedure Note(Signal: cint); cdecl;
begin
  Caught := True;
end;

procedure TrySignals;
var
  Action, Former: SigActionRec;
  Blocked, Before: TSigSet;
begin
  Action := Default(SigActionRec);
  Action.sa_handler := SigActionHandler(@Note);
  Action.sa_flags := SA_RESTART;
  FpSigAddSet(Action.sa_mask, SIGHUP);
  FpSigAction(SIGUSR1, @Action, nil);
  FpSigAction(SIGUSR1, nil, @Former);
  WriteLn(SizeOf(TSigSet), ' ', Former.sa_flags and SA_RESTART <> 0, ' ', FpSigIsMember(Former.sa_mask, SIGHUP));
  FpSigEmptySet(Blocked);
  FpSigAddSet(Blocked, SIGUSR1);
  FpSigProcMask(SIG_BLOCK, @Blocked, @Before);
  FpKill(FpGetPid, SIGUSR1);
  Write(Caught, ' ');
  FpSigProcMask(SIG_SETMASK, @Before, nil);
  WriteLn(Caught);
end;

procedure TryFiles;
var
  Handle, Index, Count: cint;
  Info: Stat;
  Folder: PDir;
begin
  FpMkdir('many', &755);
  for Index := 1 to 300 do
    FpClose(FpOpen('many/entry' + IntToStr(Index), O_WRONLY or O_CREAT, &644));
  Folder := FpOpendir('many');
  Count := 0;
  while FpReaddir(Folder^) <> nil do
    Inc(Count);
  FpFStat(Folder^.dd_fd, Info);
  WriteLn(Count, ' ', FpS_ISDIR(Info.st_mode), ' ', FpClosedir(Folder^));
  WriteLn(FpOpendir('many/entry1') = nil, ' ', FpGetErrno = ESysENOTDIR);
  Handle := FpOpen('many/entry1', O_RDWR);
  FpFtruncate(Handle, 5000000000);
  FpPWrite(Handle, 'ab', 2, 5000000000);
  FpStat('many/entry1', Info);
  WriteLn(Info.st_size, ' ', FpLseek(Handle, -1, SEEK_END), ' ', fdatasync(Handle), ' ', FpClose(Handle));
  for Index := 1 to 300 do
    FpUnlink('many/entry' + IntToStr(Index));
  WriteLn(FpRmdir('many'));
end;

var
  Pair: array[0..1] of cint;
  Word32: cint = 0;
  Reply: array[1..2] of Char;
begin
  TrySignals;
  TryFiles;
  WriteLn(futex(@Word32, FUTEX_WAKE, 1, nil));
  WriteLn(Do_SysCall(syscall_nr_getpid) = FpGetPid, ' ', Do_SysCall(syscall_nr_close, 999), ' ', FpGetErrno);
  FpSocketPair(AF_UNIX, SOCK_STREAM, 0, @Pair[0]);
  FpSend(Pair[0], PChar('hi'), 2, 0);
  WriteLn(FpRecv(Pair[1], @Reply, 2, 0), Reply);
  WriteLn(FpGetEnv('PATH') <> nil, ' ', FpGetEnv(PChar('PAT')) = nil, ' ', WExitStatus(FpSystem('exit 3')));
end.
