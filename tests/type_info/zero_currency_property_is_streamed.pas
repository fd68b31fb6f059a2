{ %SKIPTARGET=embedded }
{ A published Currency or Comp has no default, so a zero is written and comes back. }
{$mode objfpc}{$H+}
uses Classes;
type
  TInvoice = class(TComponent)
  private
    FFee: Currency;
    FUnits: Comp;
  public
    constructor Create(AOwner: TComponent); override;
  published
    property Fee: Currency read FFee write FFee;
    property Units: Comp read FUnits write FUnits;
  end;

constructor TInvoice.Create(AOwner: TComponent);
begin
  inherited;
  FFee := 25;
  FUnits := 3;
end;

var
  Saved, Loaded: TInvoice;
  Stream: TMemoryStream;
begin
  Saved := TInvoice.Create(nil);
  Saved.Fee := 0;
  Saved.Units := 0;
  Stream := TMemoryStream.Create;
  Stream.WriteComponent(Saved);
  Stream.Position := 0;
  Loaded := TInvoice.Create(nil);
  Stream.ReadComponent(Loaded);
  WriteLn(Loaded.Fee:0:2, ' ', Loaded.Units:0:0);
end.
