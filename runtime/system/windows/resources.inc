{ The resources of a module, which Windows finds. }

function WinEnumResourceTypesA(Module: THandle; Visit: EnumResTypeProc; Data: PtrInt): LongBool; stdcall;
  external KernelDLL name 'EnumResourceTypesA';
function WinEnumResourceNamesA(Module: THandle; Kind: PChar; Visit: EnumResNameProc; Data: PtrInt): LongBool; stdcall;
  external KernelDLL name 'EnumResourceNamesA';
function WinEnumResourceLanguagesA(Module: THandle; Kind, Name: PChar; Visit: EnumResLangProc; Data: PtrInt): LongBool;
  stdcall; external KernelDLL name 'EnumResourceLanguagesA';
function WinFindResourceA(Module: THandle; Name, Kind: PChar): THandle; stdcall; external KernelDLL name 'FindResourceA';
function WinFindResourceExA(Module: THandle; Kind, Name: PChar; Language: Word): THandle; stdcall;
  external KernelDLL name 'FindResourceExA';
function WinLoadResource(Module, Found: THandle): THandle; stdcall; external KernelDLL name 'LoadResource';
function WinSizeofResource(Module, Found: THandle): DWord; stdcall; external KernelDLL name 'SizeofResource';
function WinLockResource(Loaded: THandle): Pointer; stdcall; external KernelDLL name 'LockResource';

function EmbeddedInstance: TFPResourceHMODULE;
begin
  Result := PtrUInt(@ImageBase);
end;

function EnumEmbeddedTypes(Module: TFPResourceHMODULE; Visit: EnumResTypeProc; Data: PtrInt): LongBool;
begin
  Result := WinEnumResourceTypesA(Module, Visit, Data);
end;

function EnumEmbeddedNames(Module: TFPResourceHMODULE; Kind: PChar; Visit: EnumResNameProc; Data: PtrInt): LongBool;
begin
  Result := WinEnumResourceNamesA(Module, Kind, Visit, Data);
end;

function EnumEmbeddedLanguages(Module: TFPResourceHMODULE; Kind, Name: PChar; Visit: EnumResLangProc;
  Data: PtrInt): LongBool;
begin
  Result := WinEnumResourceLanguagesA(Module, Kind, Name, Visit, Data);
end;

function FindEmbedded(Module: TFPResourceHMODULE; Name, Kind: PChar): TFPResourceHandle;
begin
  Result := WinFindResourceA(Module, Name, Kind);
end;

function FindEmbeddedInLanguage(Module: TFPResourceHMODULE; Kind, Name: PChar; Language: Word): TFPResourceHandle;
begin
  Result := WinFindResourceExA(Module, Kind, Name, Language);
end;

function LoadEmbedded(Module: TFPResourceHMODULE; Found: TFPResourceHandle): TFPResourceHGLOBAL;
begin
  Result := WinLoadResource(Module, Found);
end;

function SizeOfEmbedded(Module: TFPResourceHMODULE; Found: TFPResourceHandle): LongWord;
begin
  Result := WinSizeofResource(Module, Found);
end;

function LockEmbedded(Loaded: TFPResourceHGLOBAL): Pointer;
begin
  Result := WinLockResource(Loaded);
end;

{ A resource stays for as long as its module. Windows says False for success. }
function ReleaseEmbedded(Loaded: TFPResourceHGLOBAL): LongBool;
begin
  Result := False;
end;
