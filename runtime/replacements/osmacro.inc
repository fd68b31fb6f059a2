{ BaseUnix's tests of file modes and exit statuses, and its stat routines. }

function HasFileType(Mode: TMode; FileType: cuint): Boolean; inline;
begin
  HasFileType := Mode and S_IFMT = FileType;
end;

function FpS_ISDIR(M: TMode): Boolean;
begin
  FpS_ISDIR := HasFileType(M, S_IFDIR);
end;

function FpS_ISCHR(M: TMode): Boolean;
begin
  FpS_ISCHR := HasFileType(M, S_IFCHR);
end;

function FpS_ISBLK(M: TMode): Boolean;
begin
  FpS_ISBLK := HasFileType(M, S_IFBLK);
end;

function FpS_ISREG(M: TMode): Boolean;
begin
  FpS_ISREG := HasFileType(M, S_IFREG);
end;

function FpS_ISFIFO(M: TMode): Boolean;
begin
  FpS_ISFIFO := HasFileType(M, S_IFIFO);
end;

function FpS_ISLNK(M: TMode): Boolean;
begin
  FpS_ISLNK := HasFileType(M, S_IFLNK);
end;

function FpS_ISSOCK(M: TMode): Boolean;
begin
  FpS_ISSOCK := HasFileType(M, S_IFSOCK);
end;

{ A status holds a signal in its low seven bits, and a code in its second byte. }
const
  SignalBits = $7F;
  StoppedMark = $7F;

function WTermSig(Status: cint): cint;
begin
  WTermSig := Status and SignalBits;
end;

function WExitStatus(Status: cint): cint;
begin
  WExitStatus := Status shr 8 and $FF;
end;

function WStopSig(Status: cint): cint;
begin
  WStopSig := WExitStatus(Status);
end;

function WIfExited(Status: cint): Boolean;
begin
  WIfExited := WTermSig(Status) = 0;
end;

function WIfSignaled(Status: cint): Boolean;
begin
  WIfSignaled := not WIfExited(Status) and (WTermSig(Status) <> StoppedMark);
end;

{$define FPC_HAS_BASEUNIX_STAT}

function LibcStat(Path: PChar; var Info: Stat): cint; cdecl; external clib name 'stat';
function LibcFstat(Handle: cint; var Info: Stat): cint; cdecl; external clib name 'fstat';
function LibcLstat(Path: PChar; Info: PStat): cint; cdecl; external clib name 'lstat';

function FpStat(Path: PChar; var Buf: Stat): cint; inline;
begin
  FpStat := LibcStat(Path, Buf);
end;

function FpFstat(Fd: cint; var Sb: Stat): cint; inline;
begin
  FpFstat := LibcFstat(Fd, Sb);
end;

function FpLstat(Path: PChar; Info: PStat): cint; inline;
begin
  FpLstat := LibcLstat(Path, Info);
end;
