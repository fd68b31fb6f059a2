{ GetInterface follows "implements" through fields and getters, and counts each reference once. }
program interface_delegation;
{$mode objfpc}{$H+}

type
  IOne = interface ['{10000000-0000-0000-0000-000000000001}'] function Name: string; end;
  ITwo = interface ['{10000000-0000-0000-0000-000000000002}'] function Name: string; end;
  IThree = interface ['{10000000-0000-0000-0000-000000000003}'] function Name: string; end;
  IFour = interface ['{10000000-0000-0000-0000-000000000004}'] function Name: string; end;
{$interfaces corba}
  IPlain = interface ['plain'] function Name: string; end;

  TPart = class(TInterfacedObject, IOne, ITwo, IThree, IFour, IPlain)
    function Name: string; virtual;
    destructor Destroy; override;
  end;

  TSpecialPart = class(TPart)
    function Name: string; override;
  end;

  TWhole = class(TInterfacedObject, IOne, ITwo, IThree, IFour, IPlain)
    Part: TPart;
    FOne: IOne;
    function GetTwo: ITwo;
    function GetThree: IThree; virtual;
    function GetPlain: IPlain;
    property One: IOne read FOne implements IOne;
    property Two: ITwo read GetTwo implements ITwo;
    property Three: IThree read GetThree implements IThree;
    property Four: TPart read Part implements IFour;
    property Plain: IPlain read GetPlain implements IPlain;
  end;

function TPart.Name: string; begin Result := 'part'; end;
destructor TPart.Destroy; begin WriteLn('part destroyed'); end;
function TSpecialPart.Name: string; begin Result := 'special'; end;
function TWhole.GetTwo: ITwo; begin Result := Part; end;
function TWhole.GetThree: IThree; begin Result := Part; end;
function TWhole.GetPlain: IPlain; begin Result := Part; end;

var
  Whole: TWhole;

procedure Ask(const IID: TGuid);
var
  Found: IOne;
  Weak: Pointer;
begin
  Write(Whole.GetInterfaceEntry(IID)^.IType, ' ', Whole.GetInterface(IID, Found), ' ', Whole.Part.RefCount);
  Write(' ', Whole.GetInterfaceWeak(IID, Weak), ' ', Whole.Part.RefCount);
  WriteLn(' ', Found.Name, ' ', (Found as TObject).ClassName);
end;

var
  Plain: IPlain;
begin
  Whole := TWhole.Create;
  Whole.Part := TSpecialPart.Create;
  Whole.FOne := Whole.Part;
  Ask(IOne);
  Ask(ITwo);
  Ask(IThree);
  Ask(IFour);
  WriteLn(Whole.GetInterfaceByStr('plain', Plain), ' ', Plain.Name, ' ', Whole.Part.RefCount);
  WriteLn(Whole.GetInterfaceByStr('other', Plain), ' ', Plain = nil);
  WriteLn('words: ', (TPart.InstanceSize - TInterfacedObject.InstanceSize) div SizeOf(Pointer));
  Whole.Free;
  WriteLn('done');
end.
