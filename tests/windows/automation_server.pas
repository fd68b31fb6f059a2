{ %TARGET=win64 }
{ COM objects of the program's own: what safecall and late-bound calls look like from the other side. }
program automation_server;
{$mode objfpc}{$H+}
uses
  Windows, SysUtils, TypInfo, Variants, ActiveX, ComObj, ComServ;

const
  GreeterClass: TGuid = '{6B0E51C4-7D0A-4F59-9A55-0C1D7E3F2A01}';

type
  IGreeter = interface
    ['{6B0E51C4-7D0A-4F59-9A55-0C1D7E3F2A02}']
    function Greet(const Name: WideString): WideString; safecall;
    function Half(Number: Double): Double; safecall;
    procedure Refuse(Code: HResult); safecall;
  end;

  { The same table, as C sees it. }
  IRawGreeter = interface
    ['{6B0E51C4-7D0A-4F59-9A55-0C1D7E3F2A02}']
    function Greet(Name: PWideChar; var Greeting: Pointer): HResult; stdcall;
    function Half(Number: Double; out Value: Double): HResult; stdcall;
    function Refuse(Code: HResult): HResult; stdcall;
  end;

  TGreeter = class(TComObject, IGreeter)
    function Greet(const Name: WideString): WideString; safecall;
    function Half(Number: Double): Double; safecall;
    procedure Refuse(Code: HResult); safecall;
    destructor Destroy; override;
  end;

  { Shows each call, and doubles the texts that it gets by reference. }
  TEcho = class(TInterfacedObject, IDispatch)
    function GetTypeInfoCount(out Count: LongInt): HResult; stdcall;
    function GetTypeInfo(Index, LocaleID: LongInt; out TypeInfo): HResult; stdcall;
    function GetIDsOfNames(const IID: TGuid; Names: Pointer; NameCount, LocaleID: LongInt;
      DispIDs: Pointer): HResult; stdcall;
    function Invoke(DispID: LongInt; const IID: TGuid; LocaleID: LongInt; Flags: Word; var Params;
      VarResult, ExcepInfo, ArgErr: Pointer): HResult; stdcall;
  end;

  IEcho = dispinterface
    ['{6B0E51C4-7D0A-4F59-9A55-0C1D7E3F2A03}']
    function Mix(const Text: WideString; var Changed: WideString; out Count: LongInt; Ratio: Single;
      var Any: OleVariant): WideString; dispid 7;
    property Title: WideString dispid 8;
    property Peer[Index: Byte]: IDispatch writeonly dispid 9;
  end;

function TGreeter.Greet(const Name: WideString): WideString; safecall;
begin
  Result := 'Hello, ' + Name;
end;

function TGreeter.Half(Number: Double): Double; safecall;
begin
  Result := Number / 2;
end;

procedure TGreeter.Refuse(Code: HResult); safecall;
begin
  if Code = 0 then
    raise Exception.Create('plain');
  raise EOleSysError.Create('refused', Code, 0);
end;

destructor TGreeter.Destroy;
begin
  WriteLn('destroyed');
  inherited;
end;

function TEcho.GetTypeInfoCount(out Count: LongInt): HResult; stdcall;
begin
  Count := 0;
  Result := S_OK;
end;

function TEcho.GetTypeInfo(Index, LocaleID: LongInt; out TypeInfo): HResult; stdcall;
begin
  Result := E_NOTIMPL;
end;

function TEcho.GetIDsOfNames(const IID: TGuid; Names: Pointer; NameCount, LocaleID: LongInt;
  DispIDs: Pointer): HResult; stdcall;
var
  I: Integer;
begin
  for I := 0 to NameCount - 1 do
  begin
    Write(WideString(PPWideChar(Names)[I]), ' ');
    PLongInt(DispIDs)[I] := I + 1;
  end;
  Result := S_OK;
end;

function TEcho.Invoke(DispID: LongInt; const IID: TGuid; LocaleID: LongInt; Flags: Word; var Params;
  VarResult, ExcepInfo, ArgErr: Pointer): HResult; stdcall;
var
  Call: TDispParams absolute Params;
  Argument: PVarData;
  I: Integer;
begin
  Write('#', DispID, ' flags ', Flags, ' named ', Call.cNamedArgs, ':');
  for I := Integer(Call.cArgs) - 1 downto 0 do
  begin
    Argument := PVarData(Call.rgvarg) + I;
    Write(' ', HexStr(Argument^.VType, 4));
    if not (Argument^.VType and varTypeMask in [varError, varDispatch, varDate]) then
      Write('=', VarToStr(PVariant(Argument)^));
    if Argument^.VType = varOleStr or varByRef then
      PWideString(Argument^.VPointer)^ := PWideString(Argument^.VPointer)^ + PWideString(Argument^.VPointer)^;
  end;
  WriteLn;
  if VarResult <> nil then
    POleVariant(VarResult)^ := 'answer';
  Result := S_OK;
end;

procedure SafeCalls(Factory: IClassFactory);
var
  Greeter: IGreeter;
  Name: WideString = 'C';
  Greeting: Pointer;
  Value: Double;
  Code: HResult;
begin
  OleCheck(Factory.CreateInstance(nil, IGreeter, Greeter));
  WriteLn(Greeter.Greet('you'), ' ', Greeter.Half(5):0:1);
  { C need not prepare a result. }
  Greeting := @Value;
  Write(IRawGreeter(Greeter).Greet(PWideChar(Name), Greeting), ' ', WideString(Greeting), ' ');
  SysFreeString(Greeting);
  Write(IRawGreeter(Greeter).Half(3, Value), ' ');
  WriteLn(Value:0:1, ' ', HexStr(IRawGreeter(Greeter).Refuse(E_ACCESSDENIED), 8));
  for Code in [0, 1] do
    try
      Greeter.Refuse(Code * E_INVALIDARG);
    except
      on E: EOleException do
        WriteLn(E.Message, ' ', HexStr(E.ErrorCode, 8));
    end;
end;

procedure LateCalls;
var
  Late, Any: OleVariant;
  Numbered: IEcho;
  Wide: WideString = 'w';
  Unicode: UnicodeString = 'u';
  Narrow: AnsiString = 'a';
  Short: ShortString = 's';
  Count: LongInt = 3;
begin
  Late := TEcho.Create as IDispatch;
  Any := 9;
  Late.Texts('literal', Wide, Unicode, Narrow, Short, Wide + 'x', Narrow + 'x', Unicode + 'x');
  WriteLn(Wide, ' ', Unicode, ' ', Narrow);
  Late.Numbers(Count, Count + Int64(1), True, Currency(7), Now, Any, , Double(Count));
  WriteLn(Late.Named(1000000, Second := 'bb', Third := Count));
  Late.Cell[1000000] := 'value';
  Numbered := IEcho(IDispatch(Late));
  WriteLn(Numbered.Mix(Narrow, Wide, Count, 2, Any), ' ', Wide);
  Numbered.Title := 'title';
  WriteLn(Numbered.Title);
  Numbered.Peer[200] := Numbered;
  WriteLn(ifDispInterface in GetTypeData(TypeInfo(IEcho))^.IntfFlags, ' ',
    ifDispInterface in GetTypeData(TypeInfo(IGreeter))^.IntfFlags);
end;

begin
  SafeCalls(TComObjectFactory.Create(ComServer, TGreeter, GreeterClass, 'Greeter', '', ciInternal, tmApartment));
  LateCalls;
end.
