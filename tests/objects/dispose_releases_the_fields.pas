{ Dispose releases the strings of the object that is there. A plain call of the destructor leaves them. }
{$mode objfpc}{$H+}
type
  PBase = ^TBase;
  TBase = object
    Name: string;
    constructor Init;
    destructor Done; virtual;
  end;

  PChild = ^TChild;
  TChild = object(TBase)
    Text: string;
    destructor Done; virtual;
  end;

constructor TBase.Init;
begin
end;

destructor TBase.Done;
begin
end;

destructor TChild.Done;
begin
  inherited Done;
  WriteLn('done with ', Name, Text);
end;

var
  Shared: string;
  Child: PChild;
  Kept: TChild;
begin
  Shared := 'xx';
  UniqueString(Shared);
  New(Child, Init);
  Child^.Name := Shared;
  Child^.Text := Shared;
  Dispose(PBase(Child), Done);
  WriteLn(StringRefCount(Shared));
  Kept.Init;
  Kept.Text := Shared;
  Kept.Done;
  WriteLn(Kept.Text);
end.
