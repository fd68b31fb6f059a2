{$mode delphi}

type
  INode = interface
    function Name: string;
    procedure Adopt(const Child: INode);
    procedure SetParent(const Parent: INode);
    function ParentName: string;
  end;

  TNode = class(TInterfacedObject, INode)
  private
    FName: string;
    FChild: INode;
    [Weak] FParent: INode;
  public
    constructor Create(const AName: string);
    destructor Destroy; override;
    function Name: string;
    procedure Adopt(const Child: INode);
    procedure SetParent(const AParent: INode);
    function ParentName: string;
    property Parent: INode read FParent write FParent;
  end;

  TLink = record
    [Weak] Node: INode;
  end;

constructor TNode.Create(const AName: string);
begin
  FName := AName;
end;

destructor TNode.Destroy;
begin
  WriteLn(FName, ' goes; its parent is ', ParentName);
end;

function TNode.Name: string;
begin
  Result := FName;
end;

procedure TNode.Adopt(const Child: INode);
begin
  FChild := Child;
  Child.SetParent(Self);
end;

procedure TNode.SetParent(const AParent: INode);
begin
  Parent := AParent;
end;

function TNode.ParentName: string;
begin
  if Assigned(FParent) then
    Result := Parent.Name
  else
    Result := 'none';
end;

procedure Cycle;
var
  Root, Leaf: INode;
begin
  Root := TNode.Create('root');
  Leaf := TNode.Create('leaf');
  Root.Adopt(Leaf);
  WriteLn('the parent is ', Leaf.ParentName);
  Leaf := nil;
  Root := nil;
  WriteLn('both are gone');
end;

procedure Copies;
var
  Instance: TNode;
  Owner: INode;
  [Unsafe] Raw: INode;
  [Weak] Loose: INode;
  Links: array of TLink;
  Index: Integer;
begin
  Instance := TNode.Create('shared');
  Owner := Instance;
  Raw := Owner;
  Loose := Raw;
  SetLength(Links, 1);
  Links[0].Node := Loose;
  for Index := 1 to 100 do
    Links := Links + [Links[0]];
  WriteLn(Instance.RefCount, ' ', Raw.Name, ' ', Loose = Owner, ' ', Links[100].Node.Name);
  Owner := nil;
  WriteLn(Loose = nil, ' ', Links[100].Node = nil, ' ', Raw = nil);
end;

procedure Crowd;
var
  Owners: array[1..100] of IInterface;
  Watchers: array[1..100] of record [Weak] Item: IInterface; end;
  Index, Alive: Integer;
begin
  for Index := 1 to 100 do
  begin
    Owners[Index] := TInterfacedObject.Create;
    Watchers[Index].Item := Owners[Index];
  end;
  for Index := 1 to 30 do
    Owners[3 * Index] := nil;
  Alive := 0;
  for Index := 1 to 100 do
    Inc(Alive, Ord(Watchers[Index].Item <> nil));
  WriteLn(Alive);
end;

var
  Before: PtrUInt;
begin
  Cycle;
  Before := GetFPCHeapStatus.CurrHeapUsed;
  Copies;
  Crowd;
  WriteLn(GetFPCHeapStatus.CurrHeapUsed = Before);
end.
