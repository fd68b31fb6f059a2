{ For com_library. Its dual interface is one that Windows has a type library for. }
library encoder_library;
{$mode objfpc}{$H+}
uses
  Windows, SysUtils, ActiveX, ComObj, ComServ;

const
  MakerClass: TGuid = '{6B0E51C4-7D0A-4F59-9A55-0C1D7E3F2A11}';
  ScriptingLibrary: TGuid = '{420B2830-E718-11CF-893D-00A0C9054228}';

type
  IScriptEncoder = interface(IDispatch)
    ['{AADC65F6-CFF1-11D1-B747-00C04FC2B085}']
    function EncodeScriptFile(const Extension, Script: WideString; Flags: LongInt;
      const Language: WideString): WideString; safecall;
  end;

  TEncoder = class(TAutoIntfObject, IScriptEncoder)
    function EncodeScriptFile(const Extension, Script: WideString; Flags: LongInt;
      const Language: WideString): WideString; safecall;
  end;

  IMaker = interface
    ['{6B0E51C4-7D0A-4F59-9A55-0C1D7E3F2A12}']
    function Make(var Name: WideString): OleVariant; safecall;
  end;

  TMaker = class(TComObject, IMaker)
    function Make(var Name: WideString): OleVariant; safecall;
  end;

function TEncoder.EncodeScriptFile(const Extension, Script: WideString; Flags: LongInt;
  const Language: WideString): WideString; safecall;
begin
  if Flags < 0 then
    raise EOleSysError.Create('bad flags', E_INVALIDARG, 0);
  Result := Language + ':' + Copy(Script, Flags, MaxInt) + Extension;
end;

function TMaker.Make(var Name: WideString): OleVariant; safecall;
var
  Types: ITypeLib;
begin
  OleCheck(LoadRegTypeLib(ScriptingLibrary, 1, 0, 0, Types));
  Result := TEncoder.Create(Types, IScriptEncoder) as IDispatch;
  Name := Name + ' encoder';
end;

exports
  DllGetClassObject, DllCanUnloadNow;

begin
  TComObjectFactory.Create(ComServer, TMaker, MakerClass, 'Maker', '', ciMultiInstance, tmApartment);
end.
