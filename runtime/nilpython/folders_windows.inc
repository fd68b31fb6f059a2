{ Folders, the environment and local time, from Windows' C library. No entry counts as a link. }

const
  LongestPath = 32767;
  ErrnoInvalid = 22;

type
  TFolderEntry = record
    Attributes: LongWord;
    Created, Accessed, Changed, Size: Int64;
    Name: array[0..259] of WideChar;
  end;

  TEntryStatus = record
    Device: LongWord;
    Node, Mode, Links, User, Group: Word;
    SpecialDevice: LongWord;
    Size, Accessed, Changed, Created: Int64;
  end;

  TLocalTime = array[0..8] of LongInt;

function CMakeFolder(Path: PWideChar): LongInt; cdecl; external CLibrary name '_wmkdir';
function CRemoveFolder(Path: PWideChar): LongInt; cdecl; external CLibrary name '_wrmdir';
function CEnterFolder(Path: PWideChar): LongInt; cdecl; external CLibrary name '_wchdir';
function CRemoveEntry(Path: PWideChar): LongInt; cdecl; external CLibrary name '_wunlink';
function CSetTimes(Path: PWideChar; Times: Pointer): LongInt; cdecl; external CLibrary name '_wutime64';
function CRename(Old, New: PWideChar): LongInt; cdecl; external CLibrary name '_wrename';
function CCurrentFolder(Buffer: PWideChar; Size: LongInt): PWideChar; cdecl; external CLibrary name '_wgetcwd';
function CFindFirst(Pattern: PWideChar; out Entry: TFolderEntry): PtrInt; cdecl; external CLibrary name '_wfindfirst64';
function CFindNext(Search: PtrInt; out Entry: TFolderEntry): LongInt; cdecl; external CLibrary name '_wfindnext64';
function CFindClose(Search: PtrInt): LongInt; cdecl; external CLibrary name '_findclose';
function CInspect(Path: PWideChar; out Status: TEntryStatus): LongInt; cdecl; external CLibrary name '_wstat64';
function CVariable(Name: PWideChar): PWideChar; cdecl; external CLibrary name '_wgetenv';
function CLocalTime(out Local: TLocalTime; var Time: Int64): LongInt; cdecl; external CLibrary name '_localtime64_s';
function CTimeAsUniversal(var Local: TLocalTime): Int64; cdecl; external CLibrary name '_mkgmtime64';
function CFormatTime(Buffer: PWideChar; Size: SizeUInt; Format: PWideChar; var Local: TLocalTime): SizeUInt; cdecl;
  external CLibrary name 'wcsftime';
function MoveFileExW(Old, New: PWideChar; Flags: DWord): LongBool; stdcall; external KernelDLL;

function MakeFolder(const Path: string; Permissions: Int64): Int64;
begin
  Result := ErrnoUnless(CMakeFolder(PWideChar(ToWide(Path))) = 0);
end;

function RemoveFolder(const Path: string): Int64;
begin
  Result := ErrnoUnless(CRemoveFolder(PWideChar(ToWide(Path))) = 0);
end;

function EnterFolder(const Path: string): Int64;
begin
  Result := ErrnoUnless(CEnterFolder(PWideChar(ToWide(Path))) = 0);
end;

function TouchEntry(const Path: string): Int64;
begin
  Result := ErrnoUnless(CSetTimes(PWideChar(ToWide(Path)), nil) = 0);
end;

function RemoveEntry(const Path: string): Int64;
begin
  Result := ErrnoUnless(CRemoveEntry(PWideChar(ToWide(Path))) = 0);
end;

{ A replacement that fails is tried again as a renaming, which sets errno. }
function RenameEntry(const Old, New: string; Replaces: Boolean): Int64;
const
  MOVEFILE_REPLACE_EXISTING = 1;
var
  Source, Target: UnicodeString;
begin
  Source := ToWide(Old);
  Target := ToWide(New);
  if Replaces and MoveFileExW(PWideChar(Source), PWideChar(Target), MOVEFILE_REPLACE_EXISTING) then
    Exit(0);
  Result := ErrnoUnless(CRename(PWideChar(Source), PWideChar(Target)) = 0);
end;

function CurrentFolder: string;
var
  Buffer: UnicodeString;
begin
  Result := '';
  SetLength(Buffer, LongestPath);
  PendingStatus := ErrnoUnless(CCurrentFolder(PWideChar(Buffer), LongestPath) <> nil);
  if PendingStatus = 0 then
    Result := FromWide(PWideChar(Buffer));
end;

function ListFolder(const Path: string): string;
const
  ErrnoMissing = 2;
  ErrnoNoFolder = 20;
var
  Search: PtrInt;
  Entry: TFolderEntry;
begin
  Result := '';
  PendingStatus := ErrnoMissing;
  if Exists(Path) then
    PendingStatus := ErrnoNoFolder;
  if not IsFolder(Path) then
    Exit;
  Search := CFindFirst(PWideChar(ToWide(JoinTwo(Path, '\*'))), Entry);
  PendingStatus := ErrnoUnless(Search <> -1);
  if Search = -1 then
    Exit;
  repeat
    AppendText(Result, JoinTwo(FromWide(PWideChar(@Entry.Name[0])), '/'));
  until CFindNext(Search, Entry) <> 0;
  CFindClose(Search);
end;

function LinkTarget(const Path: string): string;
begin
  Result := '';
  PendingStatus := ErrnoInvalid;
end;

function InspectEntry(const Path: string; Fact: TEntryFact): Int64;
var
  Status: TEntryStatus;
begin
  Result := 0;
  PendingStatus := ErrnoUnless(CInspect(PWideChar(ToWide(Path)), Status) = 0);
  if PendingStatus = 0 then
    case Fact of
      EntryMode: Result := Status.Mode;
      EntrySize: Result := Status.Size;
      EntrySeconds: Result := Status.Changed;
    end;
end;

function HasVariable(const Name: string): Boolean;
begin
  Result := CVariable(PWideChar(ToWide(Name))) <> nil;
end;

function VariableText(const Name: string): string;
begin
  Result := FromWide(CVariable(PWideChar(ToWide(Name))));
end;

{ The C library ends the program if it is asked about a time outside its range. }
function LocalTimeAt(Time: Int64): TLocalTime;
const
  LastTime = 32535215999;
begin
  if (Time < 0) or (Time > LastTime) or (CLocalTime(Result, Time) <> 0) then
    Throw(OverflowError, 'timestamp out of range for platform time_t');
end;

function ZoneOffset(Time: Int64): Int64;
var
  Local: TLocalTime;
begin
  Local := LocalTimeAt(Time);
  Result := CTimeAsUniversal(Local) - Time;
end;

function ZoneName(Time: Int64): string;
var
  Local: TLocalTime;
  Buffer: array[0..127] of WideChar;
begin
  Local := LocalTimeAt(Time);
  Buffer[CFormatTime(@Buffer[0], Length(Buffer), '%Z', Local)] := #0;
  Result := FromWide(PWideChar(@Buffer[0]));
end;
