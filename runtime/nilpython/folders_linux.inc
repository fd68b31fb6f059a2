{ Folders, the environment and local time, from glibc. }

const
  LongestPath = 4096;

type
  TPathBuffer = array[0..LongestPath] of Char;

  PFolderEntry = ^TFolderEntry;
  TFolderEntry = packed record
    Node, Offset: Int64;
    Size: Word;
    Kind: Byte;
    Name: array[0..255] of Char;
  end;

  TEntryTime = packed record
    Seconds: Int64;
    Nanoseconds, Reserved: LongWord;
  end;

  { Unlike stat's record, that of statx is the same on every processor. }
  TEntryStatus = packed record
    Unused: array[0..27] of Byte;
    Mode, Reserved: Word;
    Node, Size, Blocks, KnownAttributes: Int64;
    Accessed, Created, Touched, Changed: TEntryTime;
    Rest: array[128..255] of Byte;
  end;

  TLocalTime = record
    Calendar: array[0..8] of LongInt;
    Offset: PtrInt;
    Zone: PChar;
  end;

function CMakeFolder(Path: PChar; Permissions: LongWord): LongInt; cdecl; external CLibrary name 'mkdir';
function CRemoveFolder(Path: PChar): LongInt; cdecl; external CLibrary name 'rmdir';
function CEnterFolder(Path: PChar): LongInt; cdecl; external CLibrary name 'chdir';
function CRemoveEntry(Path: PChar): LongInt; cdecl; external CLibrary name 'unlink';
function CSetTimes(Path: PChar; Times: Pointer): LongInt; cdecl; external CLibrary name 'utime';
function CRename(Old, New: PChar): LongInt; cdecl; external CLibrary name 'rename';
function CCurrentFolder(Buffer: PChar; Size: SizeUInt): PChar; cdecl; external CLibrary name 'getcwd';
function CReadLink(Path, Buffer: PChar; Size: SizeUInt): SizeInt; cdecl; external CLibrary name 'readlink';
function COpenFolder(Path: PChar): Pointer; cdecl; external CLibrary name 'opendir';
function CReadFolder(Folder: Pointer): PFolderEntry; cdecl; external CLibrary name 'readdir64';
function CCloseFolder(Folder: Pointer): LongInt; cdecl; external CLibrary name 'closedir';
function CInspect(Folder: LongInt; Path: PChar; Flags: LongInt; Wanted: LongWord; out Status: TEntryStatus): LongInt;
  cdecl; external CLibrary name 'statx';
function CVariable(Name: PChar): PChar; cdecl; external CLibrary name 'getenv';
function CLocalTime(var Time: PtrInt; out Local: TLocalTime): Pointer; cdecl; external CLibrary name 'localtime_r';

function MakeFolder(const Path: string; Permissions: Int64): Int64;
begin
  Result := ErrnoUnless(CMakeFolder(PChar(Path), Permissions) = 0);
end;

function RemoveFolder(const Path: string): Int64;
begin
  Result := ErrnoUnless(CRemoveFolder(PChar(Path)) = 0);
end;

function EnterFolder(const Path: string): Int64;
begin
  Result := ErrnoUnless(CEnterFolder(PChar(Path)) = 0);
end;

function TouchEntry(const Path: string): Int64;
begin
  Result := ErrnoUnless(CSetTimes(PChar(Path), nil) = 0);
end;

function RemoveEntry(const Path: string): Int64;
begin
  Result := ErrnoUnless(CRemoveEntry(PChar(Path)) = 0);
end;

function RenameEntry(const Old, New: string; Replaces: Boolean): Int64;
begin
  Result := ErrnoUnless(CRename(PChar(Old), PChar(New)) = 0);
end;

function CurrentFolder: string;
var
  Buffer: TPathBuffer;
begin
  Result := '';
  PendingStatus := ErrnoUnless(CCurrentFolder(@Buffer[0], SizeOf(Buffer)) <> nil);
  if PendingStatus = 0 then
    Result := TextOfC(@Buffer[0]);
end;

function ListFolder(const Path: string): string;
var
  Folder: Pointer;
  Entry: PFolderEntry;
begin
  Result := '';
  Folder := COpenFolder(PChar(Path));
  PendingStatus := ErrnoUnless(Folder <> nil);
  if Folder = nil then
    Exit;
  Entry := CReadFolder(Folder);
  while Entry <> nil do
  begin
    AppendText(Result, JoinTwo(TextOfC(@Entry^.Name[0]), '/'));
    Entry := CReadFolder(Folder);
  end;
  CCloseFolder(Folder);
end;

function LinkTarget(const Path: string): string;
var
  Buffer: TPathBuffer;
  Count: SizeInt;
begin
  Result := '';
  Count := CReadLink(PChar(Path), @Buffer[0], SizeOf(Buffer));
  PendingStatus := ErrnoUnless(Count >= 0);
  if Count >= 0 then
    Result := TextOf(@Buffer[0], Count);
end;

function InspectEntry(const Path: string; Fact: TEntryFact): Int64;
const
  AT_FDCWD = -100;
  STATX_BASIC_STATS = $7FF;
var
  Status: TEntryStatus;
begin
  PendingStatus := ErrnoUnless(CInspect(AT_FDCWD, PChar(Path), 0, STATX_BASIC_STATS, Status) = 0);
  if PendingStatus <> 0 then
    Exit(0);
  case Fact of
    EntryMode: Result := Status.Mode;
    EntrySize: Result := Status.Size;
    EntrySeconds: Result := Status.Changed.Seconds;
  else
    Result := Status.Changed.Nanoseconds;
  end;
end;

function HasVariable(const Name: string): Boolean;
begin
  Result := CVariable(PChar(Name)) <> nil;
end;

function VariableText(const Name: string): string;
begin
  Result := TextOfC(CVariable(PChar(Name)));
end;

function LocalTimeAt(Time: Int64): TLocalTime;
var
  Narrowed: PtrInt;
begin
  Narrowed := PtrInt(Time);
  if (Narrowed <> Time) or (CLocalTime(Narrowed, Result) = nil) then
    Throw(OverflowError, 'timestamp out of range for platform time_t');
end;

function ZoneOffset(Time: Int64): Int64;
begin
  Result := LocalTimeAt(Time).Offset;
end;

function ZoneName(Time: Int64): string;
begin
  Result := TextOfC(LocalTimeAt(Time).Zone);
end;
