{ %TARGET=win64 }
{ WideString is a type of its own for overloads, type information and array of const. }
program wide_string_overloads;
{$mode objfpc}{$H+}
uses
  TypInfo, Variants;

type
  TOwn = type WideString;
  TWides = array of WideString;

function Pick(const S: UnicodeString): Char; overload; begin Result := 'U'; end;
function Pick(const S: WideString): Char; overload; begin Result := 'W'; end;
function Swapped(const S: WideString): Char; overload; begin Result := 'W'; end;
function Swapped(const S: UnicodeString): Char; overload; begin Result := 'U'; end;
function OrAnsi(const S: AnsiString): Char; overload; begin Result := 'A'; end;
function OrAnsi(const S: WideString): Char; overload; begin Result := 'W'; end;
function OrShort(const S: ShortString): Char; overload; begin Result := 'S'; end;
function OrShort(const S: WideString): Char; overload; begin Result := 'W'; end;
function ByVar(var S: UnicodeString): Char; overload; begin Result := 'U'; end;
function ByVar(var S: WideString): Char; overload; begin Result := 'W'; end;

procedure Tags(const Items: array of const);
var
  Item: TVarRec;
begin
  for Item in Items do
    Write(Item.VType, ' ');
  WriteLn(WideString(Items[0].VWideString));
end;

var
  W: WideString = 'w';
  U: UnicodeString = 'u';
  A: AnsiString = 'a';
  S: ShortString = 's';
  O: TOwn = 'o';
  C: WideChar = 'c';
  N: Char = 'n';
  P: PWideChar = 'p';
  V: Variant;
begin
  V := W;
  WriteLn(Pick(W), Pick(U), Pick(A), Pick(S), Pick(O), Pick(C), Pick(N), Pick(V), Pick(#$416'x'));
  WriteLn(Swapped(W), Swapped(U), Swapped(A), Swapped(S), Swapped(O), Swapped(C), Swapped(N), Swapped(V));
  WriteLn(OrAnsi(W), OrAnsi(U), OrAnsi(S), OrAnsi(C), OrAnsi(N), OrAnsi(P), OrAnsi('text'), OrAnsi(#$416'x'));
  WriteLn(OrShort(U), OrShort(A), OrShort(C), OrShort(N), OrShort(P));
  WriteLn(Pick(W + W), Pick(W + U), Pick(U + W), Pick(W + A), Pick(W + 'x'), Pick(A + C), Pick(C + C),
    Pick(A + P), Pick(W + #$416'x'), Pick(Copy(W, 1, 1)), Pick(UpCase(W)), Pick(Concat(W, A)));
  WriteLn(ByVar(W), ByVar(U));
  WriteLn(PTypeInfo(TypeInfo(WideString))^.Kind, ' ', PTypeInfo(TypeInfo(TOwn))^.Kind, ' ', GetTypeKind(W), ' ',
    GetTypeKind(U), ' ', GetTypeData(TypeInfo(TWides))^.VarType);
  Tags([W, U, W + A, #$416'x', WideString('x')]);
end.
