{ %OPT=--fpc-source=main }
{$mode objfpc}{$modeswitch advancedrecords}
type
  TEither = record
    Kind: string[9];
    class operator :=(Value: IUnknown): TEither;
    class operator :=(Value: TObject): TEither;
  end;

class operator TEither.:=(Value: IUnknown): TEither;
begin
  Result.Kind := 'interface';
end;

class operator TEither.:=(Value: TObject): TEither;
begin
  Result.Kind := 'class';
end;

procedure Take(Value: Pointer);
begin
  WriteLn('pointer');
end;

procedure Take(const Value: IUnknown);
begin
  WriteLn('interface');
end;

var
  Instance: TNoRefCountObject;
  Either: TEither;
begin
  Instance := TNoRefCountObject.Create;
  Either := Instance;
  WriteLn(Either.Kind);
  Take(Instance);
  Instance.Free;
end.
