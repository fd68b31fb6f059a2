{ %TARGET=linux }
{ Variants: types, arithmetic, conversions, Null, arrays and conversion errors. }
program variant_values;
{$mode objfpc}{$H+}

uses
  SysUtils, Variants;

type
  TToken = class(TInterfacedObject)
    destructor Destroy; override;
  end;

destructor TToken.Destroy;
begin
  WriteLn('token released');
  inherited;
end;

procedure Show(const Title: string; const V: Variant);
begin
  WriteLn(Title:16, ': ', VarTypeAsText(VarType(V)), ' "', VarToStr(V), '"');
end;

procedure Arithmetic;
var
  A, B: Variant;
  Whole: LongInt;
  Half: Double;
  Price: Currency;
begin
  Show('fresh', A);
  Whole := 7;
  Half := 0.5;
  Price := 19.25;
  A := Whole;
  B := Half;
  Show('integer', A);
  Show('plus double', A + B);
  Show('divided', A / 2);
  Show('div', A div Whole);
  Show('currency', Price);
  Show('boolean', A > B);
  B := High(LongInt);
  Show('overflow widens', B + A);
  B := '35';
  Show('text plus text', B + B);
  Show('text plus number', B + A);
  Show('null spreads', A + Null);
  Show('VarAsType', VarAsType(B, varByte));
  Whole := B;
  WriteLn('to integer: ', Whole + 1);
  A := Half + 2;
  Whole := A;
  WriteLn('2.5 rounds to ', Whole);
  WriteLn(B = 35, ' ', VarIsStr(B), ' ', VarIsNumeric(B), ' ', VarToStrDef(Null, 'none'));
end;

procedure Containers;
var
  A, B: Variant;
  Token: IUnknown;
  I: Integer;
begin
  A := VarArrayOf([True, 'two', Null]);
  B := A;
  B[1] := 'changed';
  for I := VarArrayLowBound(A, 1) to VarArrayHighBound(A, 1) do
    Show('element', A[I]);
  Show('in the copy', B[1]);
  A := VarArrayCreate([1, 2, -1, 1], varInteger);
  A[2, -1] := '12';
  Show('matrix cell', A[2, -1]);
  WriteLn('dimensions: ', VarArrayDimCount(A));
  try
    A[3, 0] := 1;
  except
    on E: EVariantError do WriteLn(E.ClassName);
  end;
  Token := TToken.Create;
  A := Token;
  Token := nil;
  WriteLn('the variant holds the token');
  VarClear(A);
  WriteLn('empty: ', VarIsEmpty(A));
end;

procedure TryInteger(const V: Variant);
var
  N: Integer;
begin
  try
    N := V;
    WriteLn('converted to ', N);
  except
    on E: EVariantError do WriteLn('refused with ', E.ClassName);
  end;
end;

begin
  DefaultFormatSettings.DecimalSeparator := '.';
  Arithmetic;
  Containers;
  TryInteger(True);
  TryInteger(Unassigned);
  TryInteger('-8');
  TryInteger('eight');
  TryInteger(Null);
end.
