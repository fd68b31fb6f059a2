{ %SKIPTARGET=win64 }
{ Small rules that Free Pascal's own units lean on. }
program IdiomsOfTheLibrary;
{$mode objfpc}{$H+}

uses
  TypInfo, Variants;

procedure Take(P: Pointer);
begin
  WriteLn('pointer');
end;

procedure Take(Instance: TObject);
begin
  WriteLn('instance');
end;

procedure Say(const S: AnsiString);
begin
  WriteLn('ansi');
end;

procedure Say(const S: UnicodeString);
begin
  WriteLn('unicode');
end;

procedure Count(const Parts: array of RawByteString);
begin
  WriteLn(Length(Parts), ' ', Parts[1]);
end;

procedure Describe(const Items: array of Word);
begin
  with GetTypeData(TypeInfo(Items))^.ArrayData do
    WriteLn(Size, ' ', ElCount, ' ', ElType^.Name, ' ', DimCount);
end;

const
  Command = 'sh'#0'-c';

var
  Numbers: array[0..9] of LongInt;
  Middle: PLongInt;
  Names: array[0..1] of AnsiString = ('one', 'two');
  Letters: array[0..1] of Char;
  Value: Variant;
  Alias: Text;

begin
  Take(nil);
  Value := 'text';
  Say(Value);
  Count(Names);
  Describe([1]);
  Middle := @Numbers[4];
  WriteLn(@Numbers[9] - Middle, ' ', Middle - @Numbers[0]);
  Move(Command[4], Letters, 2);
  WriteLn(PChar(@Command[4]), ' ', Letters, ' ', Command[1]);
  Alias := Output;
  WriteLn(TextRec(Alias).Handle);
end.
