{ %OPT=--fpc-source=main }
{$mode objfpc}
type
  IWanted = interface
    ['{0A1B2C3D-4E5F-6071-8293-A4B5C6D7E8F9}']
  end;
  TOther = class
  end;

procedure Report;
var
  Source, Goal: ShortString;
begin
  TObject.GetLastCastErrorInfo(Source, Goal);
  WriteLn('[', Source, '] [', Goal, ']');
end;

procedure RaiseError(Code: LongInt; Address: CodePointer; Frame: Pointer);
begin
  raise TObject.Create;
end;

var
  Instance: TObject;
  Held: IInterface;
  Step: Integer;
begin
  ErrorProc := @RaiseError;
  Instance := TInterfacedObject.Create;
  Held := TInterfacedObject(Instance);
  for Step := 1 to 4 do
    try
      case Step of
        1: Instance := Instance as TOther;
        2: Held := Instance as IWanted;
        3: Held := Held as IWanted;
        4: Instance := Held as TOther;
      end;
    except
      Report;
    end;
  Report;
end.
