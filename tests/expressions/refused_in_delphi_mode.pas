{$mode delphi}
type
  TStep = procedure(By: Integer);
  TFour = array[0..3] of Char;
  TBase = class
    Count: Integer;
    function GetSize: Integer;
    property Size: Integer read GetSize write Count;
  end;
  TWorker = class(TBase)
    procedure Run;
  end;

function TBase.GetSize: Integer;
begin
  Result := Count;
end;

procedure TWorker.Run;
var
  Code: Pointer;
  Step: TStep;
  Fixed: array[0..1] of Integer;
  Growing: array of Integer;
  Text: PChar;
  Other: TWorker;
begin
  Code := @Run; { error: @TClass.Method }
  if Step = nil then Exit; { error: Assigned }
  Growing := Fixed; { error: static array }
  (Size) := 1; { error: only read }
  Other := Create; { error: no value }
  WriteLn(inherited Count); { error: a method or a property }
  WriteLn(Assigned(TBase)); { error: name of a class }
  WriteLn(TFour(65)[0]); { error: cannot be cast }
  ReadLn(Text); { error: pointer }
  Lo(Count); { error: expected a statement }
end;

begin
end.
