{ Resources. Until a unit sets another manager, they are those that the compiler embeds. }

{$ifdef WINDOWS}
  {$I windows/resources.inc}
{$else}
  {$I embedded_resources.inc}
{$endif}

var
  ResourceManager: TResourceManager = (
    HInstanceFunc: @EmbeddedInstance;
    EnumResourceTypesFunc: @EnumEmbeddedTypes;
    EnumResourceNamesFunc: @EnumEmbeddedNames;
    EnumResourceLanguagesFunc: @EnumEmbeddedLanguages;
    FindResourceFunc: @FindEmbedded;
    FindResourceExFunc: @FindEmbeddedInLanguage;
    LoadResourceFunc: @LoadEmbedded;
    SizeofResourceFunc: @SizeOfEmbedded;
    LockResourceFunc: @LockEmbedded;
    UnlockResourceFunc: @ReleaseEmbedded;
    FreeResourceFunc: @ReleaseEmbedded);

procedure GetResourceManager(var Manager: TResourceManager);
begin
  Manager := ResourceManager;
end;

procedure SetResourceManager(const New: TResourceManager);
begin
  ResourceManager := New;
end;

function Is_IntResource(AStr: PChar): Boolean;
begin
  Result := PtrUInt(AStr) <= High(Word);
end;

function MakeLangID(Primary, Sub: Word): Word;
begin
  Result := (Primary and $3FF) or (Sub shl 10);
end;

function HInstance: TFPResourceHMODULE;
begin
  Result := 0;
  if Assigned(ResourceManager.HInstanceFunc) then
    Result := ResourceManager.HInstanceFunc();
end;

function EnumResourceTypes(ModuleHandle: TFPResourceHMODULE; EnumFunc: EnumResTypeProc; LParam: PtrInt): LongBool;
begin
  Result := False;
  if Assigned(ResourceManager.EnumResourceTypesFunc) then
    Result := ResourceManager.EnumResourceTypesFunc(ModuleHandle, EnumFunc, LParam);
end;

function EnumResourceNames(ModuleHandle: TFPResourceHMODULE; ResourceType: PChar; EnumFunc: EnumResNameProc; LParam: PtrInt): LongBool;
begin
  Result := False;
  if Assigned(ResourceManager.EnumResourceNamesFunc) then
    Result := ResourceManager.EnumResourceNamesFunc(ModuleHandle, ResourceType, EnumFunc, LParam);
end;

function EnumResourceLanguages(ModuleHandle: TFPResourceHMODULE; ResourceType, ResourceName: PChar; EnumFunc: EnumResLangProc; LParam: PtrInt): LongBool;
begin
  Result := False;
  if Assigned(ResourceManager.EnumResourceLanguagesFunc) then
    Result := ResourceManager.EnumResourceLanguagesFunc(ModuleHandle, ResourceType, ResourceName, EnumFunc, LParam);
end;

function FindResource(ModuleHandle: TFPResourceHMODULE; ResourceName, ResourceType: PChar): TFPResourceHandle;
begin
  Result := 0;
  if Assigned(ResourceManager.FindResourceFunc) then
    Result := ResourceManager.FindResourceFunc(ModuleHandle, ResourceName, ResourceType);
end;

function FindResourceEx(ModuleHandle: TFPResourceHMODULE; ResourceType, ResourceName: PChar; Language: Word): TFPResourceHandle;
begin
  Result := 0;
  if Assigned(ResourceManager.FindResourceExFunc) then
    Result := ResourceManager.FindResourceExFunc(ModuleHandle, ResourceType, ResourceName, Language);
end;

function LoadResource(ModuleHandle: TFPResourceHMODULE; ResHandle: TFPResourceHandle): TFPResourceHGLOBAL;
begin
  Result := 0;
  if Assigned(ResourceManager.LoadResourceFunc) then
    Result := ResourceManager.LoadResourceFunc(ModuleHandle, ResHandle);
end;

function SizeofResource(ModuleHandle: TFPResourceHMODULE; ResHandle: TFPResourceHandle): LongWord;
begin
  Result := 0;
  if Assigned(ResourceManager.SizeofResourceFunc) then
    Result := ResourceManager.SizeofResourceFunc(ModuleHandle, ResHandle);
end;

function LockResource(ResData: TFPResourceHGLOBAL): Pointer;
begin
  Result := nil;
  if Assigned(ResourceManager.LockResourceFunc) then
    Result := ResourceManager.LockResourceFunc(ResData);
end;

function UnlockResource(ResData: TFPResourceHGLOBAL): LongBool;
begin
  Result := False;
  if Assigned(ResourceManager.UnlockResourceFunc) then
    Result := ResourceManager.UnlockResourceFunc(ResData);
end;

function FreeResource(ResData: TFPResourceHGLOBAL): LongBool;
begin
  Result := False;
  if Assigned(ResourceManager.FreeResourceFunc) then
    Result := ResourceManager.FreeResourceFunc(ResData);
end;

function FindResource(ModuleHandle: TFPResourceHMODULE; const ResourceName: AnsiString; const ResourceType: AnsiString): TFPResourceHandle;
begin
  Result := FindResource(ModuleHandle, PChar(ResourceName), PChar(ResourceType));
end;

function FindResourceEx(ModuleHandle: TFPResourceHMODULE; const ResourceType: AnsiString; const ResourceName: AnsiString;
  Language: Word): TFPResourceHandle;
begin
  Result := FindResourceEx(ModuleHandle, PChar(ResourceType), PChar(ResourceName), Language);
end;

function FindResource(ModuleHandle: TFPResourceHMODULE; const ResourceName: AnsiString; ResourceType: PChar): TFPResourceHandle;
begin
  Result := FindResource(ModuleHandle, PChar(ResourceName), ResourceType);
end;

function FindResourceEx(ModuleHandle: TFPResourceHMODULE; ResourceType: PChar; const ResourceName: AnsiString;
  Language: Word): TFPResourceHandle;
begin
  Result := FindResourceEx(ModuleHandle, ResourceType, PChar(ResourceName), Language);
end;

function FindResource(ModuleHandle: TFPResourceHMODULE; ResourceName: PChar; const ResourceType: AnsiString): TFPResourceHandle;
begin
  Result := FindResource(ModuleHandle, ResourceName, PChar(ResourceType));
end;

function FindResourceEx(ModuleHandle: TFPResourceHMODULE; const ResourceType: AnsiString; ResourceName: PChar;
  Language: Word): TFPResourceHandle;
begin
  Result := FindResourceEx(ModuleHandle, PChar(ResourceType), ResourceName, Language);
end;
