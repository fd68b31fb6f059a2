{ Loading shared libraries, through a replaceable manager. }

type
  TLoadLibraryUHandler = function(const Name: UnicodeString): TLibHandle;
  TLoadLibraryAHandler = function(const Name: RawByteString): TLibHandle;
  TGetProcAddressHandler = function(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
  TGetProcAddressOrdinalHandler = function(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
  TUnloadLibraryHandler = function(Lib: TLibHandle): Boolean;
  TGetLoadErrorStrHandler = function: {$if FPC_FULLVERSION >= 30301}AnsiString{$else}ShortString{$endif};

  TDynLibsManager = record
    LoadLibraryU: TLoadLibraryUHandler;
    LoadLibraryA: TLoadLibraryAHandler;
    GetProcAddress: TGetProcAddressHandler;
    GetProcAddressOrdinal: TGetProcAddressOrdinalHandler;
    UnloadLibrary: TUnloadLibraryHandler;
    GetLoadErrorStr: TGetLoadErrorStrHandler;
  end;

function LoadLibrary(const Name: RawByteString): TLibHandle;
function LoadLibrary(const Name: UnicodeString): TLibHandle;
{ These undo what the library's start-up code does to the float control words. }
function SafeLoadLibrary(const Name: RawByteString): TLibHandle;
function SafeLoadLibrary(const Name: UnicodeString): TLibHandle;
function GetProcedureAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
function GetProcedureAddress(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
function GetProcAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
function UnloadLibrary(Lib: TLibHandle): Boolean;
function FreeLibrary(Lib: TLibHandle): Boolean;
function GetLoadErrorStr: {$if FPC_FULLVERSION >= 30301}AnsiString{$else}ShortString{$endif};

procedure GetDynLibsManager(var Manager: TDynLibsManager);
procedure SetDynLibsManager(const New: TDynLibsManager);
procedure SetDynLibsManager(const New: TDynLibsManager; var Old: TDynLibsManager);

{$if FPC_FULLVERSION >= 30301}
type
  TEnumModuleFuncLW = function(HInstance: THandle; Data: Pointer): Boolean;

{ There are no packages, so the program is the only module. }
procedure EnumModules(Func: TEnumModuleFuncLW; Data: Pointer);
{$endif}
