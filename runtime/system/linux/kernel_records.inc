{ The system calls of BaseUnix whose records are not the C library's: signals and folders. }

type
  { The kernel knows 64 signals. }
  PSignalSet = ^TSignalSet;
  TSignalSet = array[0..1] of LongWord;

  PSignalAction = ^TSignalAction;
  TSignalAction = record
    Handler: CodePointer;
    Flags: PtrUInt;
    Restorer: CodePointer;
    Mask, Unused: TSignalSet;
  end;

  TLibcSignalSet = array[0..15] of TSignalSet;

  TLibcSignalAction = record
    Handler: CodePointer;
    Mask: TLibcSignalSet;
    Flags: LongWord;
    Restorer: CodePointer;
  end;

{ The C library's copy of an argument that may be nil. }
function IfGiven(Argument, Converted: Pointer): Pointer; inline;
begin
  Result := nil;
  if Argument <> nil then
    Result := Converted;
end;

function KernelSigaction(Signal: LongInt; Action, Former: PSignalAction): LongInt; [public, alias: 'FPC_SYSC_SIGACTION'];
var
  Given, Taken: TLibcSignalAction;
begin
  FillBytes(Given, SizeOf(Given), 0);
  if Action <> nil then
  begin
    Given.Handler := Action^.Handler;
    Given.Flags := LongWord(Action^.Flags);
    Given.Restorer := Action^.Restorer;
    Given.Mask[0] := Action^.Mask;
  end;
  Result := Noted(LibcSigaction(Signal, IfGiven(Action, @Given), @Taken));
  if (Result <> 0) or (Former = nil) then
    Exit;
  Former^.Handler := Taken.Handler;
  Former^.Flags := Taken.Flags;
  Former^.Restorer := Taken.Restorer;
  Former^.Mask := Taken.Mask[0];
end;

function KernelSigprocmask(How: LongInt; Signals, Former: PSignalSet): LongInt; [public, alias: 'FPC_SYSC_SIGPROCMASK'];
var
  Given, Taken: TLibcSignalSet;
begin
  FillBytes(Given, SizeOf(Given), 0);
  if Signals <> nil then
    Given[0] := Signals^;
  Result := Noted(LibcSigprocmask(How, IfGiven(Signals, @Given), @Taken));
  if (Result = 0) and (Former <> nil) then
    Former^ := Taken[0];
end;

type
  PFolderEntry = ^TFolderEntry;
  TFolderEntry = record
    Inode, Offset: QWord;
    Size: Word;
  end;

  { BaseUnix.Dir }
  POpenFolder = ^TOpenFolder;
  TOpenFolder = record
    Handle: THandle;
    Position: LongInt;
    Filled: LongInt;
    Entries: Pointer;
    Next: LongInt;
    Capacity: SmallInt;
    Lock: Pointer;
  end;

function KernelOpendir(Path: PChar): POpenFolder; [public, alias: 'FPC_SYSC_OPENDIR'];
const
  O_DIRECTORY = {$if defined(CPUARM) or defined(CPUAARCH64)}$4000{$else}$10000{$endif};
  EntriesSize = 4096;
var
  Handle: THandle;
begin
  Handle := Noted(LibcOpen(Path, O_DIRECTORY));
  if Handle < 0 then
    Exit(nil);
  { A program may copy a whole BaseUnix.Dirent, which is as large, from where the last entry starts. }
  Result := AllocMem(SizeOf(TOpenFolder) + 2 * EntriesSize);
  Result^.Handle := Handle;
  Result^.Entries := Align(Pointer(Result + 1), SizeOf(QWord));
  Result^.Capacity := EntriesSize;
end;

function KernelReaddir(var Folder: TOpenFolder): PFolderEntry; [public, alias: 'FPC_SYSC_READDIR'];
begin
  if Folder.Next >= Folder.Filled then
  begin
    Folder.Next := 0;
    Folder.Filled := Noted(LibcGetdents(Folder.Handle, Folder.Entries, Folder.Capacity));
    if Folder.Filled <= 0 then
      Exit(nil);
  end;
  Result := Folder.Entries + Folder.Next;
  Inc(Folder.Next, Result^.Size);
  Inc(Folder.Position, Result^.Size);
end;

function KernelClosedir(Folder: POpenFolder): LongInt; [public, alias: 'FPC_SYSC_CLOSEDIR'];
begin
  Result := Noted(LibcClose(Folder^.Handle));
  FreeMem(Folder);
end;
