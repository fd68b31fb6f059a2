{ TObject, and the tables that describe a class.

  Word 0 of an instance is its class, which is the address of a TVmt. The slots
  of further virtual methods follow that record, and a nil word follows them. }

const
  vmtInstanceSize = 0;
  vmtParent = 2 * SizeOf(Pointer);
  vmtClassName = vmtParent + SizeOf(Pointer);
  vmtDynamicTable = vmtClassName + SizeOf(Pointer);
  vmtMethodTable = vmtDynamicTable + SizeOf(Pointer);
  vmtFieldTable = vmtMethodTable + SizeOf(Pointer);
  vmtTypeInfo = vmtFieldTable + SizeOf(Pointer);
  vmtInitTable = vmtTypeInfo + SizeOf(Pointer);
  vmtAutoTable = vmtInitTable + SizeOf(Pointer);
  vmtIntfTable = vmtAutoTable + SizeOf(Pointer);
  vmtMsgStrPtr = vmtIntfTable + SizeOf(Pointer);
  vmtMethodStart = vmtMsgStrPtr + SizeOf(Pointer);
  vmtDestroy = vmtMethodStart;
  vmtNewInstance = vmtDestroy + SizeOf(Pointer);
  vmtFreeInstance = vmtNewInstance + SizeOf(Pointer);
{$ifdef WAGER_COMPACT_CLASSES}
  vmtAfterConstruction = vmtFreeInstance + SizeOf(Pointer);
  vmtBeforeDestruction = vmtAfterConstruction + SizeOf(Pointer);
{$else}
  vmtSafeCallException = vmtFreeInstance + SizeOf(Pointer);
  vmtDefaultHandler = vmtSafeCallException + SizeOf(Pointer);
  vmtAfterConstruction = vmtDefaultHandler + SizeOf(Pointer);
  vmtBeforeDestruction = vmtAfterConstruction + SizeOf(Pointer);
  vmtDefaultHandlerStr = vmtBeforeDestruction + SizeOf(Pointer);
  vmtDispatch = vmtDefaultHandlerStr + SizeOf(Pointer);
  vmtDispatchStr = vmtDispatch + SizeOf(Pointer);
  vmtEquals = vmtDispatchStr + SizeOf(Pointer);
  vmtGetHashCode = vmtEquals + SizeOf(Pointer);
  vmtToString = vmtGetHashCode + SizeOf(Pointer);
{$endif}

type
  TObject = class;
  TClass = class of TObject;
  PClass = ^TClass;

  PMethod = ^TMethod;
  TMethod = record
    Code: CodePointer;
    Data: Pointer;
{$if FPC_FULLVERSION >= 30301}
    class operator =(const aLeft, aRight: TMethod): Boolean; inline;
    class operator <>(const aLeft, aRight: TMethod): Boolean; inline;
    class operator <(const aLeft, aRight: TMethod): Boolean; inline;
    class operator >(const aLeft, aRight: TMethod): Boolean; inline;
    class operator <=(const aLeft, aRight: TMethod): Boolean; inline;
    class operator >=(const aLeft, aRight: TMethod): Boolean; inline;
{$endif}
  end;

{$if FPC_FULLVERSION >= 30301}
  { What the argument of Dispatch starts with. }
  TDispatchMessage = record
    MsgID: DWord;
  end;
{$endif}

  PGuid = ^TGuid;
  TGuid = packed record
{$if FPC_FULLVERSION >= 30301}
    class function FromString(const S: ShortString; out Guid: TGuid): Boolean; static;
    function AsString: ShortString;
{$endif}
{$if FPC_FULLVERSION >= 30203}
    class operator =(const aLeft, aRight: TGuid): Boolean;
    class operator <>(const aLeft, aRight: TGuid): Boolean;
    class function Empty: TGuid; static;
    class function Create(const aData; aBigEndian: Boolean = False): TGuid; overload; static;
    class function Create(const aData: PByte; aBigEndian: Boolean = False): TGuid; overload; static;
    { Empty, if there are too few bytes. }
    class function Create(const aData: array of Byte; aStartIndex: Cardinal;
      aBigEndian: Boolean = False): TGuid; overload; static;
    function IsEmpty: Boolean;
  public
{$endif}
    case Byte of
      0: (Data1: DWord; Data2, Data3: Word; Data4: array[0..7] of Byte);
      1: (D1: DWord; D2, D3: Word; D4: array[0..7] of Byte);
      2: (time_low: DWord; time_mid, time_hi_and_version: Word;
        clock_seq_hi_and_reserved, clock_seq_low: Byte; node: array[0..5] of Byte);
  end;

  { How an instance yields an interface: by a word of its own, or by the getter
    or field of a property with "implements", of an interface or a class type. }
  TInterfaceEntryType = (etStandard, etVirtualMethodResult, etStaticMethodResult, etFieldValue,
    etVirtualMethodClass, etStaticMethodClass, etFieldValueClass);

  PInterfaceEntry = ^TInterfaceEntry;
  TInterfaceEntry = record
  private
    function GetIID: PGuid; inline;
    function GetIIDStr: PShortString; inline;
  public
    { Nil for a CORBA interface. }
    property IID: PGuid read GetIID;
    property IIDStr: PShortString read GetIIDStr;
  public
    IIDRef: ^PGuid;
    VTable: Pointer;
    case Byte of
      0: (IOffset: SizeUInt);
      1: (IOffsetAsCodePtr: CodePointer; IIDStrRef: ^PShortString; IType: TInterfaceEntryType);
  end;

  PInterfaceTable = ^TInterfaceTable;
  TInterfaceTable = record
    EntryCount: SizeUInt;
    Entries: array[0..0] of TInterfaceEntry;
  end;

  PMsgStrTable = ^TMsgStrTable;
  TMsgStrTable = record
    Name: PShortString;
    Method: CodePointer;
  end;

  PStringMessageTable = ^TStringMessageTable;
  TStringMessageTable = record
    Count: LongInt;
    MsgStrTable: array[0..0] of TMsgStrTable;
  end;

  PVmt = ^TVmt;
  PPVmt = ^PVmt;
  TVmt = record
    vInstanceSize: SizeInt;
    vInstanceSize2: SizeInt; { negated }
    vParentRef: PPVmt;
    vClassName: PShortString;
    vDynamicTable: Pointer;
    vMethodTable: Pointer;
    vFieldTable: Pointer;
    vTypeInfo: Pointer;
    vInitTable: Pointer;
    vAutoTable: Pointer;
    vIntfTable: PInterfaceTable;
    vMsgStrPtr: PStringMessageTable;
    vDestroy: CodePointer;
    vNewInstance: CodePointer;
    vFreeInstance: CodePointer;
{$ifdef WAGER_COMPACT_CLASSES}
    vAfterConstruction: CodePointer;
    vBeforeDestruction: CodePointer;
{$else}
    vSafeCallException: CodePointer;
    vDefaultHandler: CodePointer;
    vAfterConstruction: CodePointer;
    vBeforeDestruction: CodePointer;
    vDefaultHandlerStr: CodePointer;
    vDispatch: CodePointer;
    vDispatchStr: CodePointer;
    vEquals: CodePointer;
    vGetHashCode: CodePointer;
    vToString: CodePointer;
{$endif}
  private
    function GetParent: PVmt; inline;
  public
    property vParent: PVmt read GetParent;
  end;

  { The virtual methods stand in the order of their slots. }
  TObject = class
{$if FPC_FULLVERSION >= 30301}
  private
    _MonitorData: Pointer;
  protected
    { For code that was written for Delphi's counted instances. It is always False. }
    function GetDisposed: Boolean; inline;
    property Disposed: Boolean read GetDisposed;
  public const
    SystemHasExtendedRTTI = False;
  public
    procedure DisposeOf; inline;
    procedure CheckDisposed; inline;
    { The two sides of this thread's last failed "as". It tells them only once. }
    class procedure GetLastCastErrorInfo(out aFrom, aTo: ShortString); static;
    class function ClassNameIs(const Name: AnsiString): Boolean; overload;
{$endif}
  public
    constructor Create;
    destructor Destroy; virtual;
    class function NewInstance: TObject; virtual;
    procedure FreeInstance; virtual;
    function SafeCallException(ExceptObject: TObject; ExceptAddr: CodePointer): HResult; virtual;
    procedure DefaultHandler(var Message); virtual;
    procedure AfterConstruction; virtual;
    procedure BeforeDestruction; virtual;
    procedure DefaultHandlerStr(var Message); virtual;
    procedure Dispatch(var Message); virtual;
    procedure DispatchStr(var Message); virtual;
    function Equals(Obj: TObject): Boolean; virtual;
    function GetHashCode: PtrInt; virtual;
    function ToString: AnsiString; virtual;

    procedure Free;
    class function InitInstance(Instance: Pointer): TObject;
    procedure CleanupInstance;

    class function ClassType: TClass; inline;
    class function ClassParent: TClass; inline;
    class function ClassInfo: Pointer;
    class function ClassName: ShortString;
    class function ClassNameIs(const Name: ShortString): Boolean;
    class function UnitName: AnsiString;
    class function QualifiedClassName: AnsiString;
    class function InstanceSize: SizeInt; inline;
    class function InheritsFrom(AClass: TClass): Boolean;
    class function StringMessageTable: PStringMessageTable;

    class function MethodAddress(const Name: ShortString): CodePointer;
    class function MethodName(Address: CodePointer): ShortString;
    function FieldAddress(const Name: ShortString): Pointer;

    function GetInterface(const IID: TGuid; out Obj): Boolean;
    function GetInterface(const IIDStr: ShortString; out Obj): Boolean;
    function GetInterfaceByStr(const IIDStr: ShortString; out Obj): Boolean;
    { Yields a reference that is not counted. }
    function GetInterfaceWeak(const IID: TGuid; out Obj): Boolean;
    class function GetInterfaceEntry(const IID: TGuid): PInterfaceEntry;
    class function GetInterfaceEntryByStr(const IIDStr: ShortString): PInterfaceEntry;
    class function GetInterfaceTable: PInterfaceTable;
  end;

{ "is" and "as" on instances. Nil is no Kind, but passes through "as". }
function ObjectIs(Instance: TObject; Kind: TClass): Boolean; compilerproc;
function ObjectAs(Instance: TObject; Kind: TClass): TObject; compilerproc;

{ For a call of a root method that compact classes drop. }
procedure FailMissingSlot(Complaint: PChar); compilerproc; noreturn;

(* Before a virtual call under {$R+}; each gives back its first argument. An old-style object
  must have a VMT, which descends from Expected unless that is nil. *)
function LiveInstance(Instance: Pointer): Pointer; compilerproc;
function LiveObject(Address: Pointer; VmtOffset: SizeInt; Expected: PVmt): Pointer; compilerproc;
