{ A Variant's method takes arguments by name, and may have some left out. }
{$mode delphi}
uses Variants;

type
  TRecorder = class(TInvokeableVariantType)
    procedure Clear(var V: TVarData); override;
    procedure Copy(var Target: TVarData; const Source: TVarData; const Indirect: Boolean); override;
    procedure DispInvoke(Target: PVarData; var Source: TVarData; Call: PCallDesc; Block: Pointer); override;
  end;

procedure TRecorder.Clear(var V: TVarData);
begin
end;

procedure TRecorder.Copy(var Target: TVarData; const Source: TVarData; const Indirect: Boolean);
begin
end;

procedure TRecorder.DispInvoke(Target: PVarData; var Source: TVarData; Call: PCallDesc; Block: Pointer);
var
  I: Integer;
  Name: PChar;
begin
  for I := 0 to Call^.ArgCount - 1 do
    if Call^.ArgTypes[I] = varError then
      Write('omitted ')
    else
    begin
      Write(PLongInt(Block)^, ' ');
      Inc(PByte(Block), SizeOf(Pointer));
    end;
  Name := @Call^.ArgTypes[Call^.ArgCount];
  for I := 0 to Call^.NamedArgCount do
  begin
    Write('<', Name, '>');
    Inc(Name, Length(Name) + 1);
  end;
  WriteLn;
end;

var
  V: Variant;
begin
  TVarData(V).VType := TRecorder.Create.VarType;
  V.Open(100000, FileName := 200000, ReadOnly := 300000);
  V.Open(100000, , 200000);
  V.Open(, 100000);
end.
