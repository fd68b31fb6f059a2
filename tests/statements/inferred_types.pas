{ %OPT=-Cr }
{ A variable with only a value gets the type that Delphi gives that value. }
program inferred_types;
{$mode delphi}

type
  TColour = (Red, Green, Blue);
  TSource = reference to function: Integer;
  TDescriber = record
    class procedure Show<T>(const Value: T); static;
    class function Same<T>(const Value: T): T; static;
  end;

class procedure TDescriber.Show<T>(const Value: T);
begin
  Write(GetTypeKind(T), ' ', (if IsManagedType(T) then 0 else SizeOf(T)), '; ');
end;

class function TDescriber.Same<T>(const Value: T): T;
begin
  var Copied := Value;
  Result := Copied;
end;

function Wide: Int64;
begin
  Result := 1;
end;

procedure Main(const Open: array of Word);
var
  Small: Byte;
  Count: Integer;
  Unsigned: Cardinal;
begin
  Small := 200;
  Count := 40;
  Unsigned := 4000000000;
  var A := 1; var B := Small; var C := Small + Small; var D := Count * 2 - 1; var E := Int64(1) shl Count;
  WriteLn(SizeOf(A), SizeOf(B), SizeOf(C), SizeOf(D), SizeOf(E), ' ', C, ' ', E);
  var F := Unsigned + 1; var G := Unsigned + Count; var H := 5000000000; var I := Wide + 1; var J := Byte(1);
  WriteLn(SizeOf(F), SizeOf(G), SizeOf(H), SizeOf(I), SizeOf(J), ' ', F, ' ', G);
  var Real := 0.1; var Letter := 'a'; var Text := 'ab'; var Joined := Letter + Letter; var Flag := Count > 1;
  TDescriber.Show(Real); TDescriber.Show(Letter); TDescriber.Show(Text); TDescriber.Show(Joined); TDescriber.Show(Flag);
  WriteLn(Real:0:16);
  var Part := Copy('abc', 1, 2); var Name := NameOf(Real); var Zero := Default(Single);
  TDescriber.Show(Part); TDescriber.Show(Name); TDescriber.Show(Zero);
  WriteLn;
  WriteLn(TDescriber.Same<TSource>(function: Integer begin Result := 6; end)());
  var Numbers := [3, 1, 2]; var Words := ['x', 'yz']; var Colours := [Blue, Red]; var Copied := Open;
  Include(Colours, Green);
  Numbers[0] := 1000;
  WriteLn(Numbers[0], Words[1], Green in Colours, Length(Copied));
  for var Colour in Colours do Write(Colour, ' ');
  for var Character in Text do Write(Character, ' ');
  for var Item in Open do Write(SizeOf(Item), ' ');
  for var Name in ['one', 'two'] do Write(Name, ' ');
  for var Index := Small to 201 do Write(SizeOf(Index), ' ');
  for var Step: Byte := 2 downto 1 do Write(SizeOf(Step), ' ');
  WriteLn;
  const Known = 2 + 3;
  const Late = Count + Known;
  const Table: array[1..Known - 3] of string = ('a', 'b');
  WriteLn(Late, Table[2]);
end;

begin
  Main([7, 8]);
end.
