{ %CPU=x86_64,i386 }
{ A handler sees each element that a loop stored before its fault, and none after it. }
{$mode objfpc}
uses SysUtils;

type
  TReals = array of Single;
  TNumbers = array of LongInt;
  TPointers = array of PLongInt;

procedure Invert(const Source: TReals; var Target: TReals); noinline;
var
  I: SizeInt;
begin
  for I := 0 to High(Source) do
    Target[I] := 1 / Source[I];
end;

procedure Gather(const Source: TPointers; var Target: TNumbers); noinline;
var
  I: SizeInt;
begin
  for I := 0 to High(Source) do
    Target[I] := Source[I]^;
end;

procedure FillBoth(First, Second: PLongInt; Count: SizeInt); noinline;
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
  begin
    First[I] := 1 + I;
    Second[I] := 1 + I;
  end;
end;

function Stored(const Data; Count: SizeInt): SizeInt;
begin
  Result := IndexDWord(Data, Count, 0);
end;

var
  Reals, Inverses: TReals;
  Pointers: TPointers;
  Numbers, Others: TNumbers;
  I: LongInt;
begin
  SetLength(Reals, 64);
  SetLength(Inverses, 64);
  SetLength(Pointers, 64);
  SetLength(Numbers, 64);
  SetLength(Others, 64);
  for I := 0 to 63 do
    if I <> 23 + ParamCount then
    begin
      Reals[I] := 2;
      Pointers[I] := @I;
    end;
  try
    Invert(Reals, Inverses);
  except
    WriteLn(Stored(Inverses[0], 64));
  end;
  try
    Gather(Pointers, Numbers);
  except
    WriteLn(Stored(Numbers[0], 64));
  end;
  try
    FillBoth(@Others[0], PLongInt(PtrUInt(ParamCount)), 64);
  except
    WriteLn(Stored(Others[0], 64));
  end;
end.
