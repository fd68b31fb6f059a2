{$mode delphi}
uses Reflection;

type
  NoteAttribute = class(TCustomAttribute)
    Text: string;
    constructor Create(const AText: string); overload;
    constructor Create(Number: Integer; Twice: Boolean = False); overload;
  end;
  Marker = class(TCustomAttribute);
  Note = class(TCustomAttribute);

  [Note('enumeration')] TLevel = (Low, High);
  [Note('procedural')] TAction = procedure;
  [Note('copy')] TCount = type Integer;

  [Note('record')]
  TSpot = record
    [Note('both')] X, Y: Integer;
    case Boolean of
      True: ([Note('variant')] Z: Byte);
  end;

  [Note('interface')]
  IPlain = interface
    [Marker] procedure First;
  end;

  IKnown = interface
    ['{6B1F2A10-5C3D-4E7F-8A9B-0C1D2E3F4A5B}']
    [Note('after the GUID')] procedure Second;
  end;

  [Note('class'), NoteAttribute(2 * 3)] [Note(4, True)]
  TShop = class
  private const
    Size = 7;
  private
    [Note('field')] FName: string;
    [Note('private')] procedure Hidden;
  public
    [Marker] constructor Create([Note('argument')] Stock: Integer);
    procedure Sell(const [Note('after')] What: string; [Note('before')] var A, B: Integer);
    [Note(Size)] property Size2: string read FName;
  end;

  [Note('generic')]
  TBox<T> = class
    [Note(SizeOf(T))] Item: T;
  end;

constructor NoteAttribute.Create(const AText: string);
begin
  Text := AText;
end;

constructor NoteAttribute.Create(Number: Integer; Twice: Boolean);
begin
  Str(Number * (1 + Ord(Twice)), Text);
end;

constructor TShop.Create([Note('argument')] Stock: Integer);
begin
end;

procedure TShop.Hidden;
begin
end;

procedure TShop.Sell(const What: string; var A, B: Integer);
begin
end;

procedure Show(const Name: string; const Attributes: TReflectedAttributes);
var
  Attribute: TCustomAttribute;
begin
  Write(Name, ':');
  for Attribute in Attributes do
    if Attribute is NoteAttribute then
      Write(' [', NoteAttribute(Attribute).Text, ']')
    else
      Write(' ', Attribute.ClassName);
  WriteLn;
end;

procedure ShowType(Info: Pointer);
var
  Item, Parameter: TReflectedMember;
begin
  with ReflectType(Info) do
  begin
    Show(Name, Attributes);
    for Item in Fields + Properties + Methods do
    begin
      Show('  ' + Item.Name, Item.Attributes);
      for Parameter in Item.Parameters do
        Show('    ' + Parameter.Name, Parameter.Attributes);
    end;
  end;
end;

var
  Found: NoteAttribute;
begin
  ShowType(TypeInfo(TLevel));
  ShowType(TypeInfo(TAction));
  ShowType(TypeInfo(TCount));
  ShowType(TypeInfo(Integer));
  ShowType(TypeInfo(TSpot));
  ShowType(TypeInfo(IPlain));
  ShowType(TypeInfo(IKnown));
  ShowType(TypeInfo(TShop));
  ShowType(TypeInfo(TBox<Word>));
  WriteLn(ReflectType(TShop).Find<NoteAttribute>(Found), ' ', Found.Text);
  WriteLn(ReflectType(TShop).Attribute(NoteAttribute) = Found);
  WriteLn(ReflectType(TShop).Attribute(Marker) = nil);
end.
