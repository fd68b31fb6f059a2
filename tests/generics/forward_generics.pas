{$mode delphi}
program ForwardGenerics;
type
  TNode<T> = class;
  IVisitor<T> = interface;
  TTree<T> = class
    Root: TNode<T>;
    procedure Accept(Visitor: IVisitor<T>);
  end;
  TNames = TTree<string>;
  TNode<T> = class
    Owner: TTree<T>;
    Value: T;
    function Size: Integer; virtual;
  end;
  IVisitor<T> = interface
    procedure Visit(Node: TNode<T>);
  end;
  TPrinter = class(TInterfacedObject, IVisitor<string>)
    procedure Visit(Node: TNode<string>);
  end;

procedure TTree<T>.Accept(Visitor: IVisitor<T>);
begin
  Visitor.Visit(Root);
end;

function TNode<T>.Size: Integer;
begin
  Result := SizeOf(T) div SizeOf(Pointer);
end;

procedure TPrinter.Visit(Node: TNode<string>);
begin
  WriteLn(Node.Value, ' ', Node.Size, ' ', Node.Owner.Root = Node);
end;

var
  Names: TNames;
begin
  Names := TNames.Create;
  Names.Root := TNode<string>.Create;
  Names.Root.Owner := Names;
  Names.Root.Value := 'root';
  Names.Accept(TPrinter.Create);
  Names.Root.Free;
  Names.Free;
end.
