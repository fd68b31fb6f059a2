{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
{ A const parameter is the caller's variable exactly where it is under fpc. }
{$mode objfpc}{$H+}

type
  TShort = string[5];
  TObj = object A: Byte end;
  {$packset 1}
  TSet64 = set of 0..63;
  TSet24 = set of 0..23;
  {$packset default}
  TThreeBytes = packed record A, B, C: Byte end;
  TUnaligned = packed record A: Byte; B: LongInt end;
  TTwoWords = record S: string; I: Int64 end;
  TThreeWords = record A, B, C: Double end;
  TWithExtended = record E: Extended end;
  TWithShort = record S: TShort end;
  TWithSet = record S: TSet64 end;
  TWithObject = record O: TObj end;
  TFourBytes = array[0..3] of Byte;
  TEvent = procedure of object;

generic function IsLent<T>(const Value: T; Original: PByte): Boolean;
begin
  Original^ := 1;
  Result := PByte(@Value)^ = 1;
  Original^ := 0;
end;

generic procedure Show<T>(const Name: string);
var
  Value: T;
begin
  Value := Default(T);
  WriteLn(Name, ' ', specialize IsLent<T>(Value, @Value));
end;

procedure ShowShort(const S: TShort);
var
  Cut: TShort;
begin
  Cut := S;
  WriteLn(S, ' ', Cut);
end;

var
  Long: string = 'abcdefgh';
  Short: ShortString = 'abcdefgh';
begin
  specialize Show<TThreeBytes>('three bytes');
  specialize Show<TUnaligned>('unaligned');
  specialize Show<TTwoWords>('two words');
  specialize Show<TGuid>('guid');
  specialize Show<TThreeWords>('three words');
  specialize Show<TWithExtended>('with an Extended');
  specialize Show<TWithShort>('with a short string');
  specialize Show<TWithSet>('with a large set');
  specialize Show<TWithObject>('with an object');
  specialize Show<TObj>('object');
  specialize Show<TFourBytes>('array');
  specialize Show<TSet24>('small set');
  specialize Show<TSet64>('large set');
  specialize Show<TEvent>('method pointer');
  ShowShort(Short);
  ShowShort(Short + 'i');
  ShowShort('abcdefgh');
  ShowShort(Long);
end.
