{ The root interfaces, and the classes that count references for them.

  An interface value is the address of a word inside its instance. That word
  points to a table of routines, which move Self back to the instance's start. }

const
  S_OK = 0;
  S_FALSE = 1;
  E_NOTIMPL = HResult($80004001);
  E_NOINTERFACE = HResult($80004002);
  E_UNEXPECTED = HResult($8000FFFF);

type
  IUnknown = interface
    ['{00000000-0000-0000-C000-000000000046}']
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
    function _AddRef: LongInt; winapi;
    function _Release: LongInt; winapi;
  end;
  IInterface = IUnknown;
  PUnknown = ^IUnknown;
  PPUnknown = ^PUnknown;
  PInterface = PUnknown;

{$M+}
  IInvokable = interface(IInterface)
  end;
{$M-}

  IEnumerator = interface(IInterface)
    function GetCurrent: TObject;
    function MoveNext: Boolean;
    procedure Reset;
    property Current: TObject read GetCurrent;
  end;

  IEnumerable = interface(IInterface)
    function GetEnumerator: IEnumerator;
  end;

  IDispatch = interface(IUnknown)
    ['{00020400-0000-0000-C000-000000000046}']
    function GetTypeInfoCount(out Count: LongInt): HResult; stdcall;
    function GetTypeInfo(Index, LocaleID: LongInt; out TypeInfo): HResult; stdcall;
    function GetIDsOfNames(const IID: TGuid; Names: Pointer; NameCount, LocaleID: LongInt;
      DispIDs: Pointer): HResult; stdcall;
    function Invoke(DispID: LongInt; const IID: TGuid; LocaleID: LongInt; Flags: Word; var Params;
      VarResult, ExcepInfo, ArgErr: Pointer): HResult; stdcall;
  end;
  PDispatch = ^IDispatch;
  PPDispatch = ^PDispatch;

  TInterfacedObject = class(TObject, IUnknown)
  protected
    FRefCount: LongInt;
{$if FPC_FULLVERSION < 30301}
    FDestroyCount: LongInt;
{$endif}
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
    function _AddRef: LongInt; winapi;
    function _Release: LongInt; winapi;
  public
    destructor Destroy; override;
    class function NewInstance: TObject; override;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
    property RefCount: LongInt read FRefCount;
  end;
  TInterfacedClass = class of TInterfacedObject;

  { Leaves counting and queries to its controller, which it does not keep alive. }
  TAggregatedObject = class(TObject)
  private
    FController: Pointer;
    function GetController: IUnknown;
  protected
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
    function _AddRef: LongInt; winapi;
    function _Release: LongInt; winapi;
  public
    constructor Create(const AController: IUnknown);
    property Controller: IUnknown read GetController;
  end;

  { Leaves counting to its controller, and answers queries itself. }
  TContainedObject = class(TAggregatedObject, IInterface)
  protected
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; virtual; winapi;
  end;

const
  { Asking for this yields the instance itself, uncounted. }
  IObjectInstance: TGuid = '{D91C9AF4-3C93-420F-A303-BF5BA82BFD23}';

var
  DispCallByIDProc: CodePointer;

{ The lifetime of a COM interface, as for strings. All accept nil. }
procedure InterfaceRetain(Value: Pointer); compilerproc;
procedure InterfaceRelease(Value: Pointer); compilerproc;
procedure InterfaceClear(var Value: Pointer); compilerproc;
procedure InterfaceAssign(var Dest: Pointer; Source: Pointer); compilerproc;

{ "is" and "as" with an interface on either side. Nil passes through "as". }
function ObjectSupports(Instance: TObject; constref IID: TGuid): Boolean; compilerproc;
function ObjectAsInterface(Instance: TObject; constref IID: TGuid): IInterface; compilerproc;
function ObjectSupportsCorba(Instance: TObject; const Name: ShortString): Boolean; compilerproc;
function ObjectAsCorba(Instance: TObject; const Name: ShortString): Pointer; compilerproc;
function InterfaceSupports(const Source: IInterface; constref IID: TGuid): Boolean; compilerproc;
function InterfaceAsInterface(const Source: IInterface; constref IID: TGuid): IInterface; compilerproc;
function InterfaceIs(const Source: IInterface; Kind: TClass): Boolean; compilerproc;
function InterfaceAsObject(const Source: IInterface; Kind: TClass): TObject; compilerproc;
{ The cast: nil if Source has no instance behind it. }
function InterfaceToObject(const Source: IInterface): TObject; compilerproc;
