{ %SKIPTARGET=win64 }
{$mode objfpc}{$H+}
uses
  Variants;
type
  TEcho = class(TInvokeableVariantType)
    procedure Clear(var V: TVarData); override;
    procedure Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean); override;
    function DoFunction(var Dest: TVarData; const V: TVarData; const Name: string;
      const Arguments: TVarDataArray): Boolean; override;
    function SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean; override;
  end;

procedure TEcho.Clear(var V: TVarData);
begin
  V.VType := varEmpty;
end;

procedure TEcho.Copy(var Dest: TVarData; const Source: TVarData; const Indirect: Boolean);
begin
  Dest := Source;
end;

function TEcho.DoFunction(var Dest: TVarData; const V: TVarData; const Name: string;
  const Arguments: TVarDataArray): Boolean;
var
  Argument: TVarData;
begin
  Write(Name);
  for Argument in Arguments do
    Write(' ', Argument.VType, '=', Variant(Argument));
  WriteLn;
  Variant(Dest) := Length(Arguments);
  Result := True;
end;

function TEcho.SetProperty(var V: TVarData; const Name: string; const Value: TVarData): Boolean;
begin
  WriteLn(Name, ' := ', Variant(Value));
  Result := True;
end;

var
  V: Variant;
  Count: Integer;
  S: string;
begin
  TVarData(V).VType := TEcho.Create.VarType;
  S := 'text';
  V.Ping;
  Count := V.Values(1, Int64(5), 1.5, True, 'ab', S + '!');
  V.Variables(Count, S);
  V.Size := V.Nothing + 1;
end.
