{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
{ A Currency or a Comp returns on the x87's stack, to and from assembler. }
{$mode objfpc}{$asmmode intel}

var
  Count: Int64 = 15000;

function Loaded: Currency; assembler; nostackframe;
asm
  fild qword ptr [rip + Count]
end;

function Named: Currency; assembler;
asm
  mov qword ptr [Result], 7500
end;

function Lowest: Currency;
begin
  PInt64(@Result)^ := Low(Int64) + 1;
end;

function Whole: Comp;
begin
  Result := 25;
end;

function CountOf(Code: CodePointer): Int64; assembler;
var
  Stored: Int64;
asm
  call rdi
  fistp qword ptr [Stored]
  mov rax, Stored
end;

var
  I: Integer;
begin
  for I := 1 to 20 do
    Lowest;
  WriteLn(Loaded:0:2, ' ', Named:0:2);
  WriteLn(CountOf(@Lowest), ' ', CountOf(@Whole));
end.
