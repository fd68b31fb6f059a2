{ What System's core asks of an operating system, answered for Windows. }

{ ---- Memory for the heap ---- }

const
  { Small blocks come from one range of addresses, the arena, cut into pages. }
  HeapPageShift = 16;
  ArenaPageLimit = 128 * 1024;
  ArenaStep = 2 * 1024 * 1024;

  MEM_COMMIT = $1000;
  MEM_RESERVE = $2000;
  MEM_RESET = $80000;
  PAGE_NOACCESS = 1;
  PAGE_READWRITE = 4;

function PlatformPlaceArena(out Limit: SizeUInt): Pointer;
begin
  Limit := SizeUInt(ArenaPageLimit) shl HeapPageShift;
  Result := WinVirtualAlloc(nil, Limit, MEM_RESERVE, PAGE_NOACCESS);
  if Result = nil then
    Limit := 0;
end;

{ Makes the step at Offset usable. }
function PlatformCommitArena(Arena: Pointer; Offset: SizeUInt): Boolean;
begin
  Result := WinVirtualAlloc(Arena + Offset, ArenaStep, MEM_COMMIT, PAGE_READWRITE) <> nil;
end;

{ Gives the memory back. The addresses stay usable. Unlocking pages that are not locked takes them
  out of the working set and sets an error, which the program must not find after freeing a string. }
procedure PlatformDiscard(Start: Pointer; Size: SizeUInt);
var
  Error: DWord;
begin
  Error := WinGetLastError;
  WinVirtualAlloc(Start, Size, MEM_RESET, PAGE_READWRITE);
  WinVirtualUnlock(Start, Size);
  WinSetLastError(Error);
end;

{ Zeroed memory that is never given back, and takes no pages until it is touched. }
function PlatformAllocateTable(Size: SizeUInt): Pointer;
begin
  Result := WinVirtualAlloc(nil, Size, MEM_RESERVE or MEM_COMMIT, PAGE_READWRITE);
end;

{ ---- The process ---- }

const
  LargestExitStatus = High(LongInt);

procedure LeaveLibraryEntry; forward;

procedure PlatformExit(Status: LongInt); noreturn;
begin
  if IsLibrary then
    LeaveLibraryEntry;
  WinExitProcess(DWord(Status));
end;

{ Windows does not fork. }
procedure PlatformAroundFork(Before, After: CodePointer); inline;
begin
end;

function PlatformProgramPath: ShortString;
begin
  Result := StrPas(argv[0]);
end;

{ A number that differs from run to run. }
function PlatformRandomSeed: LongWord;
var
  Ticks: Int64;
begin
  WinQueryPerformanceCounter(Ticks);
  Result := LongWord(Ticks) xor (WinGetCurrentProcessId shl 16);
end;

function GetProcessID: SizeUInt;
begin
  Result := WinGetCurrentProcessId;
end;

{ ---- Shared libraries ---- }

function PlatformLoadWideLibrary(const Name: UnicodeString): TLibHandle;
begin
  Result := WinLoadLibraryW(PWideChar(Name));
end;

function PlatformLoadLibrary(const Name: RawByteString): TLibHandle;
begin
  Result := PlatformLoadWideLibrary(UnicodeString(Name));
end;

function PlatformFindSymbol(Lib: TLibHandle; const Name: AnsiString): Pointer;
begin
  Result := WinGetProcAddress(Lib, PChar(Name));
end;

function PlatformFindOrdinal(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
begin
  Result := WinGetProcAddress(Lib, PChar(PtrUInt(Ordinal)));
end;

function PlatformUnloadLibrary(Lib: TLibHandle): Boolean;
begin
  Result := WinFreeLibrary(Lib);
end;

function PlatformLoadError: {$if FPC_FULLVERSION >= 30301}AnsiString{$else}ShortString{$endif};
const
  FORMAT_MESSAGE_IGNORE_INSERTS = $200;
  FORMAT_MESSAGE_FROM_SYSTEM = $1000;
var
  Buffer: array[0..1023] of WideChar;
  Count: DWord;
begin
  Count := WinFormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM or FORMAT_MESSAGE_IGNORE_INSERTS, nil, WinGetLastError, 0,
    @Buffer[0], Length(Buffer), nil);
  Result := AnsiString(WideCharLenToString(@Buffer[0], Count));
end;

{ What the program exports under a name, or nil. }
function PlatformHostSymbol(Name: PChar): Pointer;
begin
  Result := WinGetProcAddress(WinGetModuleHandleW(nil), Name);
end;

{ For a routine that few programs need, so that its DLL is not loaded by all. Nil if it is missing. }
function SystemRoutine(Module: PWideChar; Name: PChar): CodePointer;
const
  LOAD_LIBRARY_SEARCH_SYSTEM32 = $800;
var
  Loaded: THandle;
begin
  Loaded := WinGetModuleHandleW(Module);
  if Loaded = 0 then
    Loaded := WinLoadLibraryExW(Module, 0, LOAD_LIBRARY_SEARCH_SYSTEM32);
  Result := nil;
  if Loaded <> 0 then
    Result := WinGetProcAddress(Loaded, Name);
end;

{$if FPC_FULLVERSION >= 30203}
function CoWaitForMultipleHandles(Flags, Timeout: DWord; Count: UInt32; Handles: PWOHandleArray;
  out Index: DWord): HResult;
var
  Wait: function(Flags, Timeout, Count: DWord; Handles: PWOHandleArray; out Index: DWord): HResult; stdcall;
begin
  CodePointer(Wait) := SystemRoutine('ole32.dll', 'CoWaitForMultipleHandles');
  Result := E_NOTIMPL;
  if Assigned(Wait) then
    Result := Wait(Flags, Timeout, Count, Handles, Index);
end;
{$endif}
