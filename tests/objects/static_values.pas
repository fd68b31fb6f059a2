{ Typed constants of every shape are laid out before the program starts. }
program static_values;
{$mode objfpc}{$H+}

resourcestring
  Greeting = 'hello';

type
  TBits = bitpacked record A: 0..7; B: 0..15; C: Boolean; D: 0..1023; end;
  TMixed = record Short: string[3]; Long: string; Wide: UnicodeString; Items: array of Word; Letters: set of Char; end;

function Translate(Name, Value: AnsiString; Hash: LongInt; Arg: Pointer): AnsiString;
begin
  WriteLn(Name, ' ', Hash);
  Result := 'hej';
end;

const
  Bits: TBits = (A: 5; B: 13; C: True; D: 1000);
  Digits: bitpacked array[1..4] of 0..7 = (1, 7, 2, 5);
  Mixed: TMixed = (Short: 'abcdef'; Long: 'long'; Wide: 'wide'; Items: (1, 2, 3); Letters: ['a'..'c']);
  Grid: array[1..2, 3..4] of Double = ((1.5, 2.5), (3.5, 4.5));
  Corner: PDouble = @Grid[2, 3];
  Letters: PChar = 'letters';
  Texts: array[0..1] of string = ('plain', Greeting);
  Price: Currency = 1.25;

begin
  WriteLn(Bits.A, ' ', Bits.B, ' ', Bits.C, ' ', Bits.D, ' ', Digits[2], Digits[3], Digits[4]);
  WriteLn(Corner^:0:1, ' ', Letters, ' ', Price:0:2);
  Mixed.Items[1] := 20;
  SetLength(Mixed.Items, 4);
  WriteLn(Mixed.Short, ' ', Mixed.Long, ' ', Length(Mixed.Wide), ' ', Mixed.Items[1], ' ', 'b' in Mixed.Letters);
  WriteLn(Texts[1]);
  SetResourceStrings(@Translate, nil);
  WriteLn(Greeting, ' ', Texts[0], ' ', Texts[1]);
end.
