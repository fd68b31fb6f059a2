{ The tables of classes and of named integers, and the small routines of Classes. }
program registries;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

type
  TShade = type LongInt;

const
  Shades: array[0..1] of TIdentMapEntry = ((Value: 1; Name: 'Dark'), (Value: 2; Name: 'Light'));

function ShadeOf(const Name: string; var Shade: LongInt): Boolean;
begin
  Result := IdentToInt(Name, Shade, Shades);
end;

function NameOf(Shade: LongInt; var Name: string): Boolean;
begin
  Result := IntToIdent(Shade, Name, Shades);
end;

procedure ShowPage(const Page: string; Members: array of TComponentClass);
begin
  Show('page', [Page, Members[0]]);
end;

procedure ShowHidden(Members: array of TComponentClass);
begin
  Show('no icon', [Members[0]]);
end;

procedure TryClasses;
begin
  RegisterClass(TStringList);
  RegisterClasses([TComponent, TDataModule]);
  RegisterClassAlias(TCollection, 'Items');
  Show('registered', [FindClass('tstringlist'), GetClass('TDataModule'), GetClass('Items'), GetClass('TList')]);
  UnregisterClass(TStringList);
  UnregisterClasses([TComponent]);
  UnregisterModuleClasses(0);
  try
    FindClass('TStringList');
  except
    ShowFailure;
  end;
  StartClassGroup(TComponent);
  GroupDescendentsWith(TDataModule, TComponent);
  Show('groups', [ActivateClassGroup(TComponent), ClassGroupOf(TComponent), ClassGroupOf(TPersistent(nil))]);
  RegisterComponentsProc := @ShowPage;
  RegisterNoIconProc := @ShowHidden;
  RegisterComponents('Standard', [TComponent]);
  RegisterNoIcon([TDataModule]);
  RegisterNonActiveX([TComponent], axrComponentOnly);
end;

var
  Shade: LongInt;
  Name: string;
  Digits: array[0..6] of Char;
  Bytes: array[0..2] of Byte;
  Lines: PChar = 'one'#10'two';
begin
  TryClasses;
  RegisterIntegerConsts(TypeInfo(TShade), @ShadeOf, @NameOf);
  Show('named', [FindIdentToInt(TypeInfo(TShade))('light', Shade), Shade,
    FindIntToIdent(TypeInfo(TShade))(1, Name), Name]);
  Show('places', [Point(1, 2).Y, SmallPoint(3, 4).X, Rect(1, 2, 3, 4).Right, Bounds(1, 2, 3, 4).Bottom,
    PointsEqual(Point(1, 2), Point(1, 2)), PointsEqual(SmallPoint(1, 2), SmallPoint(2, 1)), InvalidPoint(-1, -1),
    InvalidPoint(Point(0, -1)), InvalidPoint(SmallPoint(-1, -1))]);
  Show('from hexadecimal', [HexToBin('0aFf10', @Bytes, 3)]);
  BinToHex(@Bytes, Digits, 3);
  Show('to hexadecimal', [PChar(Digits), LineStart(Lines, Lines + 6)]);
end.
