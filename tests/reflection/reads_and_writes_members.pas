{$mode delphi}
uses Reflection;

type
  TLevel = (Quiet, Normal, Loud);
  TTriple = record
    A, B, C: Int64;
  end;

  TBase = class
  private
    FSmall: ShortInt;
    FShort: string[3];
    FTriple: TTriple;
    function GetScaled(Factor: Integer): Double;
    procedure SetTriple(const Value: TTriple);
    procedure CopyTriple(Value: TTriple);
  protected
    function GetTitle: string; virtual;
  public
    Level: TLevel;
    Wide: UnicodeString;
    Price: Currency;
    function Twice(Value: Integer): Integer; virtual;
    class function Kind: string;
    property Title: string read GetTitle;
    property Tenfold: Double index 10 read GetScaled;
    property Triple: TTriple read FTriple write SetTriple;
    property Copied: TTriple write CopyTriple;
  end;

  TChild = class(TBase)
  protected
    function GetTitle: string; override;
  public
    procedure Extra;
    function Twice(Value: Integer): Integer; override;
  end;

  TTwice = function(Value: Integer): Integer of object;
  TKind = function: string of object;

function TBase.GetScaled(Factor: Integer): Double;
begin
  Result := Factor * FSmall;
end;

procedure TBase.SetTriple(const Value: TTriple);
begin
  FTriple := Value;
end;

procedure TBase.CopyTriple(Value: TTriple);
begin
  FTriple.C := Value.C + 1;
end;

function TBase.GetTitle: string;
begin
  Result := 'base';
end;

function TBase.Twice(Value: Integer): Integer;
begin
  Result := 0;
end;

class function TBase.Kind: string;
begin
  Result := ClassName;
end;

function TChild.GetTitle: string;
begin
  Result := 'child';
end;

procedure TChild.Extra;
begin
end;

function TChild.Twice(Value: Integer): Integer;
begin
  Result := 2 * Value;
end;

var
  Child: TChild;
  Item: TReflectedMember;
  Triple: TTriple = (A: 1; B: 2; C: 3);
begin
  Child := TChild.Create;
  with ReflectType(Child) do
  begin
    for Item in Fields + Properties + Methods do
      WriteLn(Item.Name, ' ', Item.Visibility, ' ', Item.Kind, ' ', Item.IsReadable, ' ', Item.IsWritable);
    Member('fsmall').SetInteger(Child, -4);
    Member('Level').SetInteger(Child, 2);
    Member('FShort').SetString(Child, 'abcdef');
    Member('Wide').SetString(Child, 'wide');
    Member('Price').SetReal(Child, 2.25);
    WriteLn(Member('FSmall').GetInteger(Child), ' ', Child.Level, ' ', Member('FShort').GetString(Child));
    WriteLn(Member('Wide').GetString(Child), ' ', Child.Price:0:2, ' ', Member('Tenfold').GetReal(Child):0:1);
    Member('Triple').SetValue<TTriple>(Child, Triple);
    Member('Copied').SetValue<TTriple>(Child, Triple);
    WriteLn(Member('Triple').GetValue<TTriple>(Child).C, ' ', Member('Level').Address(Child) = @Child.Level);
    WriteLn(Member('Missing').Exists, ' ', Member('Level').Bind(Child).Code = nil);
  end;
  with ReflectType(TBase) do
  begin
    WriteLn(Member('Title').GetString(Child), ' ', TTwice(Member('Twice').Bind(Child))(21));
    WriteLn(TKind(Member('Kind').Bind(Child))());
  end;
  WriteLn(ReflectType(TypeInfo(TTriple)).Member('B').GetInteger(@Triple));
  Child.Free;
end.
