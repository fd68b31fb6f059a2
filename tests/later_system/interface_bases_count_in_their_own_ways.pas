{ %OPT=--fpc-source=main }
{$mode objfpc}
type
  TTalker = class(TInterfacedObject)
    destructor Destroy; override;
  end;

  TRelay = class(TInterfaceThunk)
    procedure Ask;
  end;

  TListener = class
    procedure Hear(Instance: Pointer; Method, Count: LongInt; Data: TInterfaceThunk.PArgData);
  end;

destructor TTalker.Destroy;
var
  Again: IInterface;
begin
  Again := Self;
  WriteLn('destroyed at ', RefCount);
  Again := nil;
  inherited;
end;

procedure TRelay.Ask;
begin
  Thunk(7, 0, nil);
end;

procedure TListener.Hear(Instance: Pointer; Method, Count: LongInt; Data: TInterfaceThunk.PArgData);
begin
  WriteLn(TObject(Instance).ClassName, ' calls ', Method);
end;

var
  Held: IInterface;
  Uncounted: TNoRefCountObject;
  Listener: TListener;
  Relay: TRelay;
begin
  Held := TTalker.Create;
  Uncounted := TNoRefCountObject.Create;
  Held := Uncounted;
  WriteLn(Held._AddRef, ' ', Held._Release);
  Held := nil;
  WriteLn(Uncounted.ClassNameIs(AnsiString('tnorefcountobject')));
  Uncounted.DisposeOf;
  Listener := TListener.Create;
  Relay := TRelay.Create(@Listener.Hear);
  Relay.Ask;
  Relay.Free;
  Listener.Free;
end.
