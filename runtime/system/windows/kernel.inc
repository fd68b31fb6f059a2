{ The routines of kernel32 that System's core calls. }

var
  { The linker places this at the start of the module. }
  ImageBase: Byte; external name '__ImageBase';

function WinGetLastError: DWord; stdcall; external KernelDLL name 'GetLastError';
procedure WinSetLastError(Error: DWord); stdcall; external KernelDLL name 'SetLastError';
function WinFormatMessageW(Flags: DWord; Source: Pointer; Message, Language: DWord; Buffer: PWideChar; Size: DWord;
  Arguments: Pointer): DWord; stdcall; external KernelDLL name 'FormatMessageW';
function WinCloseHandle(Handle: THandle): LongBool; stdcall; external KernelDLL name 'CloseHandle';

procedure WinExitProcess(Status: DWord); stdcall; noreturn; external KernelDLL name 'ExitProcess';
function WinGetCurrentProcessId: DWord; stdcall; external KernelDLL name 'GetCurrentProcessId';
function WinGetCurrentThreadId: DWord; stdcall; external KernelDLL name 'GetCurrentThreadId';
function WinGetCommandLineA: PChar; stdcall; external KernelDLL name 'GetCommandLineA';
procedure WinGetStartupInfoA(out Info: TStartupInfo); stdcall; external KernelDLL name 'GetStartupInfoA';
function WinQueryPerformanceCounter(out Count: Int64): LongBool; stdcall;
  external KernelDLL name 'QueryPerformanceCounter';

function WinVirtualAlloc(Start: Pointer; Size: SizeUInt; Action, Protection: DWord): Pointer; stdcall;
  external KernelDLL name 'VirtualAlloc';
function WinVirtualUnlock(Start: Pointer; Size: SizeUInt): LongBool; stdcall; external KernelDLL name 'VirtualUnlock';
function WinGetProcessHeap: THandle; stdcall; external KernelDLL name 'GetProcessHeap';
function WinHeapAlloc(Heap: THandle; Flags: DWord; Size: SizeUInt): Pointer; stdcall;
  external KernelDLL name 'HeapAlloc';
function WinHeapReAlloc(Heap: THandle; Flags: DWord; Block: Pointer; Size: SizeUInt): Pointer; stdcall;
  external KernelDLL name 'HeapReAlloc';
function WinHeapFree(Heap: THandle; Flags: DWord; Block: Pointer): LongBool; stdcall;
  external KernelDLL name 'HeapFree';

function WinGetModuleHandleW(Name: PWideChar): THandle; stdcall; external KernelDLL name 'GetModuleHandleW';
function WinGetModuleFileNameA(Module: THandle; Buffer: PChar; Size: DWord): DWord; stdcall;
  external KernelDLL name 'GetModuleFileNameA';
function WinLoadLibraryW(Name: PWideChar): THandle; stdcall; external KernelDLL name 'LoadLibraryW';
function WinLoadLibraryExW(Name: PWideChar; Reserved: THandle; Flags: DWord): THandle; stdcall;
  external KernelDLL name 'LoadLibraryExW';
function WinGetProcAddress(Module: THandle; Name: PChar): Pointer; stdcall; external KernelDLL name 'GetProcAddress';
function WinFreeLibrary(Module: THandle): LongBool; stdcall; external KernelDLL name 'FreeLibrary';

function WinCreateFileW(Path: PWideChar; Access, Sharing: DWord; Security: Pointer; Disposition, Attributes: DWord;
  Template: THandle): THandle; stdcall; external KernelDLL name 'CreateFileW';
function WinReadFile(Handle: THandle; Buffer: Pointer; Count: DWord; out Done: DWord;
  Overlapped: Pointer): LongBool; stdcall; external KernelDLL name 'ReadFile';
function WinWriteFile(Handle: THandle; Buffer: Pointer; Count: DWord; out Done: DWord;
  Overlapped: Pointer): LongBool; stdcall; external KernelDLL name 'WriteFile';
function WinSetFilePointerEx(Handle: THandle; Offset: Int64; out Position: Int64; Origin: DWord): LongBool; stdcall;
  external KernelDLL name 'SetFilePointerEx';
function WinSetEndOfFile(Handle: THandle): LongBool; stdcall; external KernelDLL name 'SetEndOfFile';
function WinGetFileAttributesW(Path: PWideChar): DWord; stdcall; external KernelDLL name 'GetFileAttributesW';
function WinDeleteFileW(Path: PWideChar): LongBool; stdcall; external KernelDLL name 'DeleteFileW';
function WinMoveFileW(OldPath, NewPath: PWideChar): LongBool; stdcall; external KernelDLL name 'MoveFileW';
function WinCreateDirectoryW(Path: PWideChar; Security: Pointer): LongBool; stdcall;
  external KernelDLL name 'CreateDirectoryW';
function WinRemoveDirectoryW(Path: PWideChar): LongBool; stdcall; external KernelDLL name 'RemoveDirectoryW';
function WinSetCurrentDirectoryW(Path: PWideChar): LongBool; stdcall; external KernelDLL name 'SetCurrentDirectoryW';
function WinGetFullPathNameW(Path: PWideChar; Size: DWord; Buffer: PWideChar; LastPart: PPWideChar): DWord; stdcall;
  external KernelDLL name 'GetFullPathNameW';
function WinGetTempPathW(Size: DWord; Buffer: PWideChar): DWord; stdcall; external KernelDLL name 'GetTempPathW';
function WinSetEnvironmentVariableW(Name, Value: PWideChar): LongBool; stdcall;
  external KernelDLL name 'SetEnvironmentVariableW';

function WinGetStdHandle(Which: LongInt): THandle; stdcall; external KernelDLL name 'GetStdHandle';
function WinGetConsoleMode(Handle: THandle; out Mode: DWord): LongBool; stdcall;
  external KernelDLL name 'GetConsoleMode';
function WinGetConsoleCP: DWord; stdcall; external KernelDLL name 'GetConsoleCP';
function WinGetConsoleOutputCP: DWord; stdcall; external KernelDLL name 'GetConsoleOutputCP';
function WinReadConsoleW(Handle: THandle; Buffer: PWideChar; Count: DWord; out Done: DWord;
  Control: Pointer): LongBool; stdcall; external KernelDLL name 'ReadConsoleW';
function WinWriteConsoleW(Handle: THandle; Buffer: PWideChar; Count: DWord; out Done: DWord;
  Reserved: Pointer): LongBool; stdcall; external KernelDLL name 'WriteConsoleW';
function WinSetConsoleCtrlHandler(Handler: CodePointer; Add: LongInt): LongBool; stdcall;
  external KernelDLL name 'SetConsoleCtrlHandler';

function WinGetACP: DWord; stdcall; external KernelDLL name 'GetACP';
function WinGetOEMCP: DWord; stdcall; external KernelDLL name 'GetOEMCP';
function WinMultiByteToWideChar(CodePage, Flags: DWord; Source: PChar; Count: LongInt; Dest: PWideChar;
  Room: LongInt): LongInt; stdcall; external KernelDLL name 'MultiByteToWideChar';
function WinWideCharToMultiByte(CodePage, Flags: DWord; Source: PWideChar; Count: LongInt; Dest: PChar;
  Room: LongInt; Substitute, UsedSubstitute: Pointer): LongInt; stdcall; external KernelDLL name 'WideCharToMultiByte';
function WinLCMapStringW(Locale, Flags: DWord; Source: PWideChar; Count: LongInt; Dest: PWideChar;
  Room: LongInt): LongInt; stdcall; external KernelDLL name 'LCMapStringW';
function WinCompareStringW(Locale, Flags: DWord; Left: PWideChar; LeftCount: LongInt; Right: PWideChar;
  RightCount: LongInt): LongInt; stdcall; external KernelDLL name 'CompareStringW';
