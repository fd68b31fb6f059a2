{ %TARGET=linux }
program structures_by_value;
{$mode objfpc}{$packrecords c}

type
  TIntQuotient = record
    Quotient, Remainder: LongInt;
  end;

  TWideQuotient = record
    Quotient, Remainder: Int64;
  end;

  TDoubleComplex = record
    Re, Im: Double;
  end;

  TSingleComplex = record
    Re, Im: Single;
  end;

  TAddress = record
    Bytes: array[0..3] of Byte;
  end;

  THeapFigures = record
    Figures: array[0..9] of LongInt;
  end;

function IntDivide(A, B: LongInt): TIntQuotient; cdecl; external 'c' name 'div';
function WideDivide(A, B: Int64): TWideQuotient; cdecl; external 'c' name 'lldiv';
function Magnitude(Z: TDoubleComplex): Double; cdecl; external 'm' name 'cabs';
function SingleMagnitude(Z: TSingleComplex): Single; cdecl; external 'm' name 'cabsf';
function Power(Z, W: TDoubleComplex): TDoubleComplex; cdecl; external 'm' name 'cpow';
function AddressText(Address: TAddress): PChar; cdecl; external 'c' name 'inet_ntoa';
function MakeAddress(Network, Host: LongWord): TAddress; cdecl; external 'c' name 'inet_makeaddr';
function HeapFigures: THeapFigures; cdecl; external 'c' name 'mallinfo';
function Allocate(Size: SizeUInt): Pointer; cdecl; external 'c' name 'pvalloc';

const
  Z: TDoubleComplex = (Re: 3; Im: 4);
  Two: TDoubleComplex = (Re: 2; Im: 0);
  S: TSingleComplex = (Re: 5; Im: 12);
  BytesInUse = 7;
var
  Before: SizeUInt;
begin
  with IntDivide(-47, 5) do
    WriteLn(Quotient, ' ', Remainder);
  with WideDivide(10000000000007, 1000) do
    WriteLn(Quotient, ' ', Remainder);
  WriteLn(Magnitude(Z):0:1, ' ', SingleMagnitude(S):0:1);
  with Power(Z, Two) do
    WriteLn(Re:0:1, ' ', Im:0:1);
  WriteLn(AddressText(MakeAddress(10, $010203)));
  Before := HeapFigures.Figures[BytesInUse];
  WriteLn((Allocate(5000) <> nil) and (HeapFigures.Figures[BytesInUse] >= Before + 5000));
end.
