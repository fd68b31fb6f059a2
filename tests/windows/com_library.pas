{ %TARGET=win64 }
{ %LIBRARY=encoder_library }
{ A COM server in a DLL: strings cross between the modules, and Windows itself calls safecall methods. }
program com_library;
{$mode objfpc}{$H+}
uses
  SysUtils, Variants, ActiveX, ComObj;

const
  MakerClass: TGuid = '{6B0E51C4-7D0A-4F59-9A55-0C1D7E3F2A11}';

type
  IMaker = interface
    ['{6B0E51C4-7D0A-4F59-9A55-0C1D7E3F2A12}']
    function Make(var Name: WideString): OleVariant; safecall;
  end;

function DllGetClassObject(constref ClassID, IID: TGuid; out Factory): HResult; stdcall;
  external 'encoder_library.dll';
function DllCanUnloadNow: HResult; stdcall; external 'encoder_library.dll';

var
  Name: WideString = 'an';

procedure Use;
var
  Factory: IClassFactory;
  Maker: IMaker;
  Encoder: OleVariant;
begin
  OleCheck(DllGetClassObject(MakerClass, IClassFactory, Factory));
  OleCheck(Factory.CreateInstance(nil, IMaker, Maker));
  Encoder := Maker.Make(Name);
  WriteLn(Name, ' ', DllCanUnloadNow = S_OK);
  WriteLn(Encoder.EncodeScriptFile('.js', 'a script', 3, 'plain'));
  try
    Encoder.EncodeScriptFile('.js', 'a script', -1, 'plain');
  except
    on E: EOleException do
      WriteLn(HexStr(E.ErrorCode, 8));
  end;
end;

begin
  Use;
  WriteLn(DllCanUnloadNow = S_OK);
end.
