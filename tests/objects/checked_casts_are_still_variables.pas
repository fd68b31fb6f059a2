{ %OPT=-CR }
{ %RESULT=219 }
{ With object checks on, a cast that is written to still names the variable. One that is read is checked. }
{$mode objfpc}
type
  TNode = class end;
  TLeaf = class(TNode) end;

procedure Discard(var Node: TNode);
begin
  Node.Free;
  Node := nil;
end;

var
  Node: TNode;
  Leaf: TLeaf;
begin
  TLeaf(Node) := TLeaf.Create;
  Leaf := TLeaf(Node);
  Discard(TNode(Leaf));
  WriteLn(Leaf = nil);
  Node := TNode.Create;
  Leaf := TLeaf(Node);
end.
