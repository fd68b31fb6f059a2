{ A method needs no `overload` if a virtual one of its name has it. }
{$mode objfpc}
type
  TBase = class
  const
  public
    procedure Create; overload;
    constructor Create(Size: Integer); overload;
    procedure Draw(Size: Integer); virtual; overload;
    procedure Show; virtual;
  end;
  THeir = class(TBase)
    procedure Draw(Letter: Char);
    procedure Show; reintroduce; override;
  end;

procedure TBase.Create; begin end;
constructor TBase.Create(Size: Integer); begin WriteLn('made ', Size) end;
procedure TBase.Draw(Size: Integer); begin WriteLn('size ', Size) end;
procedure TBase.Show; begin WriteLn('base') end;
procedure THeir.Draw(Letter: Char); begin WriteLn('letter ', Letter) end;
procedure THeir.Show; begin WriteLn('heir') end;

var
  Heir: THeir;
begin
  Heir := THeir.Create(1);
  Heir.Draw(2);
  Heir.Draw('x');
  TBase(Heir).Show;
end.
