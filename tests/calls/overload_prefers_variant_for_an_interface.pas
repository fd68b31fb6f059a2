{ %SKIPTARGET=embedded }
{ Delphi mode: which overload an interface or an untyped pointer chooses. }
{$mode delphi}
uses SysUtils, Variants;

procedure Put(const Value: Pointer); overload;
begin
  WriteLn('pointer');
end;

procedure Put(const Value: Variant); overload;
begin
  WriteLn('variant');
end;

procedure Send(const Value: TObject); overload;
begin
  WriteLn('object');
end;

procedure Send(const Value: TBytes); overload;
begin
  WriteLn('bytes');
end;

var
  Thing: IUnknown;
  Address: Pointer;
begin
  Thing := nil;
  Address := nil;
  Put(Thing);
  Send(Address);
end.
