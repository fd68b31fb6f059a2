{ The base classes for interfaces that 3.3.1 adds. }

type
  { Its interfaces do not keep it alive. }
  TNoRefCountObject = class(TObject, IInterface)
  protected
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
    function _AddRef: LongInt; winapi;
    function _Release: LongInt; winapi;
  end;

  { A descendant implements an interface by handing each call to one method. }
  TInterfaceThunk = class(TInterfacedObject)
  public type
    TArgData = record
      Addr: Pointer;
      Info: Pointer; { nil for an untyped parameter }
      Idx: SmallInt;
      AHigh: SizeInt; { of an open array }
    end;
    PArgData = ^TArgData;
    TThunkCallback = procedure(aInstance: Pointer; aMethod, aCount: LongInt; aData: PArgData) of object;
    TQueryInterfaceCallback = procedure(IID: TGuid; out Result: LongInt; out aIntf) of object;
  private
    FOnQueryInterface: TQueryInterfaceCallback;
    FCallback: TThunkCallback;
  protected
    function QueryInterface(constref IID: TGuid; out Obj): LongInt; winapi;
    procedure Thunk(aMethod: LongInt; aCount: LongInt; aData: PArgData); virtual;
  public
    constructor Create(aCallback: TThunkCallback);
    function InterfaceVMTOffset: Word; virtual;
    property OnQueryInterface: TQueryInterfaceCallback read FOnQueryInterface write FOnQueryInterface;
  end;
  TInterfaceThunkClass = class of TInterfaceThunk;
