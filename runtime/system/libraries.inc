{ Loading shared libraries. A manager may leave out the routines that take a
  UnicodeString or an ordinal. }

var
  DynLibsManager: TDynLibsManager = (
    LoadLibraryU: {$ifdef WINDOWS} @PlatformLoadWideLibrary {$else} nil {$endif};
    LoadLibraryA: @PlatformLoadLibrary;
    GetProcAddress: @PlatformFindSymbol;
    GetProcAddressOrdinal: {$ifdef WINDOWS} @PlatformFindOrdinal {$else} nil {$endif};
    UnloadLibrary: @PlatformUnloadLibrary;
    GetLoadErrorStr: @PlatformLoadError);

function LoadLibrary(const Name: RawByteString): TLibHandle;
begin
  Result := DynLibsManager.LoadLibraryA(Name);
end;

function LoadLibrary(const Name: UnicodeString): TLibHandle;
begin
  if Assigned(DynLibsManager.LoadLibraryU) then
    Result := DynLibsManager.LoadLibraryU(Name)
  else
    Result := LoadLibrary(ToSingleByteFileSystemEncodedFileName(Name));
end;

function SafeLoadLibrary(const Name: RawByteString): TLibHandle;
begin
  Result := LoadLibrary(Name);
  InitFloatUnit;
end;

function SafeLoadLibrary(const Name: UnicodeString): TLibHandle;
begin
  Result := LoadLibrary(Name);
  InitFloatUnit;
end;

function GetProcedureAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
begin
  Result := DynLibsManager.GetProcAddress(Lib, ProcName);
end;

function GetProcedureAddress(Lib: TLibHandle; Ordinal: TOrdinalEntry): Pointer;
begin
  if Assigned(DynLibsManager.GetProcAddressOrdinal) then
    Result := DynLibsManager.GetProcAddressOrdinal(Lib, Ordinal)
  else
    Result := nil;
end;

function GetProcAddress(Lib: TLibHandle; const ProcName: AnsiString): Pointer;
begin
  Result := GetProcedureAddress(Lib, ProcName);
end;

function UnloadLibrary(Lib: TLibHandle): Boolean;
begin
  Result := (Lib <> NilHandle) and DynLibsManager.UnloadLibrary(Lib);
end;

function FreeLibrary(Lib: TLibHandle): Boolean;
begin
  Result := UnloadLibrary(Lib);
end;

function GetLoadErrorStr: {$if FPC_FULLVERSION >= 30301}AnsiString{$else}ShortString{$endif};
begin
  Result := DynLibsManager.GetLoadErrorStr();
end;

procedure GetDynLibsManager(var Manager: TDynLibsManager);
begin
  Manager := DynLibsManager;
end;

procedure SetDynLibsManager(const New: TDynLibsManager);
begin
  DynLibsManager := New;
end;

procedure SetDynLibsManager(const New: TDynLibsManager; var Old: TDynLibsManager);
begin
  Old := DynLibsManager;
  DynLibsManager := New;
end;

{$if FPC_FULLVERSION >= 30301}
procedure EnumModules(Func: TEnumModuleFuncLW; Data: Pointer);
begin
  Func(HInstance, Data);
end;
{$endif}
