{ Embedded resources, in the manner of the Windows API, through a manager. }

type
  TFPResourceHandle = PtrUInt;
  TFPResourceHMODULE = PtrUInt;
  TFPResourceHGLOBAL = PtrUInt;
  TResourceHandle = TFPResourceHandle;
  HMODULE = TFPResourceHMODULE;
  HGLOBAL = TFPResourceHGLOBAL;
  MakeIntResource = PChar;

{ Unit Windows has its own. }
{$ifndef WINDOWS}
const
  RT_CURSOR = MakeIntResource(1);
  RT_BITMAP = MakeIntResource(2);
  RT_ICON = MakeIntResource(3);
  RT_MENU = MakeIntResource(4);
  RT_DIALOG = MakeIntResource(5);
  RT_STRING = MakeIntResource(6);
  RT_FONTDIR = MakeIntResource(7);
  RT_FONT = MakeIntResource(8);
  RT_ACCELERATOR = MakeIntResource(9);
  RT_RCDATA = MakeIntResource(10);
  RT_MESSAGETABLE = MakeIntResource(11);
  RT_GROUP_CURSOR = MakeIntResource(12);
  RT_GROUP_ICON = MakeIntResource(14);
  RT_VERSION = MakeIntResource(16);
  RT_ANICURSOR = MakeIntResource(21);
  RT_ANIICON = MakeIntResource(22);
  RT_HTML = MakeIntResource(23);
  RT_MANIFEST = MakeIntResource(24);
{$endif}

type
  EnumResTypeProc = function(ModuleHandle: TFPResourceHMODULE; ResourceType: PChar; LParam: PtrInt): LongBool; stdcall;
  EnumResNameProc = function(ModuleHandle: TFPResourceHMODULE; ResourceType, ResourceName: PChar; LParam: PtrInt): LongBool; stdcall;
  EnumResLangProc = function(ModuleHandle: TFPResourceHMODULE; ResourceType, ResourceName: PChar; IDLanguage: Word;
    LParam: PtrInt): LongBool; stdcall;

  TResourceManager = record
    HInstanceFunc: function: TFPResourceHMODULE;
    EnumResourceTypesFunc: function(ModuleHandle: TFPResourceHMODULE; EnumFunc: EnumResTypeProc; LParam: PtrInt): LongBool;
    EnumResourceNamesFunc: function(ModuleHandle: TFPResourceHMODULE; ResourceType: PChar; EnumFunc: EnumResNameProc; LParam: PtrInt): LongBool;
    EnumResourceLanguagesFunc: function(ModuleHandle: TFPResourceHMODULE; ResourceType, ResourceName: PChar; EnumFunc: EnumResLangProc; LParam: PtrInt): LongBool;
    FindResourceFunc: function(ModuleHandle: TFPResourceHMODULE; ResourceName, ResourceType: PChar): TFPResourceHandle;
    FindResourceExFunc: function(ModuleHandle: TFPResourceHMODULE; ResourceType, ResourceName: PChar; Language: Word): TFPResourceHandle;
    LoadResourceFunc: function(ModuleHandle: TFPResourceHMODULE; ResHandle: TFPResourceHandle): TFPResourceHGLOBAL;
    SizeofResourceFunc: function(ModuleHandle: TFPResourceHMODULE; ResHandle: TFPResourceHandle): LongWord;
    LockResourceFunc: function(ResData: TFPResourceHGLOBAL): Pointer;
    UnlockResourceFunc: function(ResData: TFPResourceHGLOBAL): LongBool;
    FreeResourceFunc: function(ResData: TFPResourceHGLOBAL): LongBool;
  end;

procedure GetResourceManager(var Manager: TResourceManager);
procedure SetResourceManager(const New: TResourceManager);

function Is_IntResource(AStr: PChar): Boolean;
function MakeLangID(Primary, Sub: Word): Word;

function HInstance: TFPResourceHMODULE;
function EnumResourceTypes(ModuleHandle: TFPResourceHMODULE; EnumFunc: EnumResTypeProc; LParam: PtrInt): LongBool;
function EnumResourceNames(ModuleHandle: TFPResourceHMODULE; ResourceType: PChar; EnumFunc: EnumResNameProc; LParam: PtrInt): LongBool;
function EnumResourceLanguages(ModuleHandle: TFPResourceHMODULE; ResourceType, ResourceName: PChar; EnumFunc: EnumResLangProc; LParam: PtrInt): LongBool;
function FindResource(ModuleHandle: TFPResourceHMODULE; ResourceName, ResourceType: PChar): TFPResourceHandle;
function FindResourceEx(ModuleHandle: TFPResourceHMODULE; ResourceType, ResourceName: PChar; Language: Word): TFPResourceHandle;
function LoadResource(ModuleHandle: TFPResourceHMODULE; ResHandle: TFPResourceHandle): TFPResourceHGLOBAL;
function SizeofResource(ModuleHandle: TFPResourceHMODULE; ResHandle: TFPResourceHandle): LongWord;
function LockResource(ResData: TFPResourceHGLOBAL): Pointer;
function UnlockResource(ResData: TFPResourceHGLOBAL): LongBool;
function FreeResource(ResData: TFPResourceHGLOBAL): LongBool;

function FindResource(ModuleHandle: TFPResourceHMODULE; const ResourceName: AnsiString; const ResourceType: AnsiString): TFPResourceHandle;
function FindResourceEx(ModuleHandle: TFPResourceHMODULE; const ResourceType: AnsiString; const ResourceName: AnsiString;
  Language: Word): TFPResourceHandle;
function FindResource(ModuleHandle: TFPResourceHMODULE; const ResourceName: AnsiString; ResourceType: PChar): TFPResourceHandle;
function FindResourceEx(ModuleHandle: TFPResourceHMODULE; ResourceType: PChar; const ResourceName: AnsiString;
  Language: Word): TFPResourceHandle;
function FindResource(ModuleHandle: TFPResourceHMODULE; ResourceName: PChar; const ResourceType: AnsiString): TFPResourceHandle;
function FindResourceEx(ModuleHandle: TFPResourceHMODULE; const ResourceType: AnsiString; ResourceName: PChar;
  Language: Word): TFPResourceHandle;
