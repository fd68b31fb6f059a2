{$mode delphi}
type
  TBytes = array of Byte;

procedure Take(Value: TObject); overload; begin WriteLn('object') end;
procedure Take(Value: IUnknown); overload; begin WriteLn('interface') end;
procedure Take(Value: TBytes); overload; begin WriteLn('array') end;

begin
  Take(nil);
end.
