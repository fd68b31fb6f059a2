{ When a variable is read, or a target is found, in a statement that also calls something. }
{$mode objfpc}{$H+}

type
  TNode = record
    Child: array[0..3] of Integer;
    Count: Integer;
  end;

  TTools = class
    class function Twice(X: Integer): Integer;
  end;

var
  Nodes, Former: array of TNode;
  Token: string;

class function TTools.Twice(X: Integer): Integer;
begin
  Result := 2 * X;
end;

function NewNode: Integer;
begin
  Former := Nodes;
  Result := Length(Nodes);
  SetLength(Nodes, Result + 1);
end;

function Slot(C: Char): Integer; inline;
begin
  Result := Ord(C) - Ord('a');
end;

function NextToken: string;
begin
  Token := 'next';
  Result := Token;
end;

function Same: string;
begin
  Result := 'same';
end;

procedure Targets(C: Char; X: Double);
begin
  NewNode;
  Nodes[0].Child[Slot(C)] := NewNode;
  Nodes[0].Child[Trunc(X)] := NewNode;
  Nodes[0].Child[Abs(Ord(C) - 101)] := NewNode;
  Inc(Nodes[0].Count, NewNode);
  with Nodes[0] do
    WriteLn(Child[1], Child[2], Child[3], Count);
end;

procedure Concatenations;
begin
  Token := 'first';
  WriteLn(Token + '.' + NextToken + '.' + Token);
  Token := 'first';
  Token := Token + '.' + NextToken;
  Token := Token + '.' + Same;
  WriteLn(Token);
  WriteLn(Token + NextToken);
end;

procedure Loops;
var
  Items: array of Integer;
  X: Integer;
begin
  Items := [1, 2, 3];
  for X in Items do
  begin
    Write(X, ' ');
    SetLength(Items, 4);
    Items[2] := 30;
  end;
  WriteLn;
end;

var
  Event: function(X: Integer): Integer of object;
begin
  Targets('b', 2.5);
  Concatenations;
  Loops;
  Event := @TTools(nil).Twice;
  WriteLn(Event(21), ' ', TMethod(Event).Data = nil);
end.
