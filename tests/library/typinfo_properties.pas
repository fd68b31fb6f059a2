{ %TARGET=linux }
{ Listing published properties and reading and writing them by name with TypInfo. }
program typinfo_properties;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, TypInfo, Variants;

type
  TFuel = (fuWood, fuCoal, fuGas);
  TFuels = set of TFuel;
  TPercent = 0..100;

  TStove = class(TPersistent)
  private
    FMaker: string;
    FFuel: TFuel;
    FAccepts: TFuels;
    FDamper: TPercent;
    FOffset: ShortInt;
    FLit: Boolean;
    FRings: array[0..1] of Integer;
    function GetRing(Index: Integer): Integer;
    procedure SetRing(Index, Value: Integer);
  protected
    procedure SetMaker(const Value: string); virtual;
  public
    property Unlisted: Boolean read FLit;
  published
    property Maker: string read FMaker write SetMaker;
    property Fuel: TFuel read FFuel write FFuel default fuCoal;
    property Accepts: TFuels read FAccepts write FAccepts;
    property Damper: TPercent read FDamper write FDamper stored FLit default 50;
    property Offset: ShortInt read FOffset write FOffset;
    property Lit: Boolean read FLit write FLit;
    property Front: Integer index 0 read GetRing;
    property Back: Integer index 1 read GetRing write SetRing;
  end;

  TRange = class(TStove)
  private
    FSerial: Int64;
    FWatts: Double;
    FGrade: Char;
    FBackup: TStove;
    FOnBoil: TNotifyEvent;
  protected
    procedure SetMaker(const Value: string); override;
  published
    procedure Whistle(Sender: TObject);
    property Fuel default fuGas;
    property Serial: Int64 read FSerial write FSerial;
    property Watts: Double read FWatts write FWatts;
    property Grade: Char read FGrade write FGrade;
    property Backup: TStove read FBackup write FBackup;
    property OnBoil: TNotifyEvent read FOnBoil write FOnBoil;
  end;

function TStove.GetRing(Index: Integer): Integer; begin Result := FRings[Index] + Index; end;
procedure TStove.SetRing(Index, Value: Integer); begin FRings[Index] := Value * 10; end;
procedure TStove.SetMaker(const Value: string); begin FMaker := Value; end;
procedure TRange.SetMaker(const Value: string); begin inherited SetMaker(Value + ' Ltd'); end;
procedure TRange.Whistle(Sender: TObject); begin WriteLn(Maker, ' whistles'); end;

procedure Describe(Instance: TObject);
var
  List: PPropList;
  I: Integer;
begin
  for I := 0 to GetPropList(Instance, List) - 1 do
    with List^[I]^ do
    begin
      Write(Format('%2d %-8s %-12s %s', [NameIndex, Name, PropType^.Name,
        GetEnumName(TypeInfo(TTypeKind), Ord(PropType^.Kind))]));
      if SetProc = nil then Write(' read-only');
      if not IsStoredProp(Instance, List^[I]) then Write(' not-stored');
      if (PropType^.Kind in [tkInteger, tkEnumeration]) and (Default <> Low(LongInt)) then
        Write(' default=', Default);
      WriteLn;
    end;
  FreeMem(List);
end;

var
  R: TRange;
  M: TMethod;
begin
  R := TRange.Create;
  Describe(R);
  with GetTypeData(R.ClassInfo)^ do
    WriteLn(UnitName, ': ', PropCount, ' properties, parent ', ParentInfo^.Name);
  with GetTypeData(TypeInfo(TPercent))^ do
    WriteLn('TPercent ', MinValue, '..', MaxValue, ' ', OrdType);
  WriteLn(GetEnumValue(TypeInfo(TFuel), 'FUGAS'), ' ', GetEnumValue(TypeInfo(TFuel), 'fuOil'));

  SetStrProp(R, 'maker', 'Ember');
  SetEnumProp(R, 'Fuel', 'fuGas');
  SetSetProp(R, 'Accepts', '[fuGas,fuWood]');
  SetOrdProp(R, 'Offset', -3);
  SetOrdProp(R, 'Damper', 75);
  SetOrdProp(R, 'Back', 4);
  SetOrdProp(R, 'Grade', Ord('B'));
  SetInt64Prop(R, 'Serial', 9876543210);
  SetFloatProp(R, 'Watts', 1250.5);
  SetObjectProp(R, 'Backup', R);
  SetPropValue(R, 'Lit', True);
  WriteLn(R.Maker, ' ', R.Fuel, ' ', fuWood in R.Accepts, ' ', R.Offset, ' ', R.Damper, ' ',
    R.Back, ' ', R.Grade, ' ', R.Serial, ' ', R.Watts:0:1, ' ', R.Backup = R, ' ', R.Lit);
  WriteLn(GetStrProp(R, 'Maker'), ' ', GetEnumProp(R, 'Fuel'), ' ', GetSetProp(R, 'Accepts', True),
    ' ', GetOrdProp(R, 'Offset'), ' ', GetOrdProp(R, 'Back'), ' ', GetInt64Prop(R, 'Serial'),
    ' ', GetFloatProp(R, 'Watts'):0:1, ' ', GetObjectPropClass(R, 'Backup').ClassName);
  WriteLn(VarToStr(GetPropValue(R, 'Fuel')), ' ', VarToStr(GetPropValue(R, 'Damper')),
    ' stored now: ', IsStoredProp(R, 'Damper'));

  M.Code := R.MethodAddress('Whistle');
  M.Data := R;
  SetMethodProp(R, 'OnBoil', M);
  R.OnBoil(nil);
  WriteLn('handler: ', R.MethodName(GetMethodProp(R, 'OnBoil').Code));
  WriteLn(IsPublishedProp(R, 'Unlisted'), ' ', IsPublishedProp(TStove, 'Watts'));
  try
    SetOrdProp(R, 'Colour', 1);
  except
    on E: EPropertyError do WriteLn(E.ClassName, ': ', E.Message);
  end;
  R.Free;
end.
