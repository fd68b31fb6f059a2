{ %CPU=x86_64 }
program blocks_in_pascal;
{$mode objfpc}{$goto on}

var
  Global: LongInt = 5;

{$asmmode intel}
function Mixed(Value: LongInt; var Target: Int64): LongInt;
var
  Digits: array[0..3] of Word;
  Round: LongInt;

  procedure Show;
  begin
    WriteLn('captured ', Value);
  end;

begin
  Result := 0;
  for Round := 0 to 3 do
    asm
      mov ecx, Round
      mov eax, Value
      add eax, ecx
      mov word ptr Digits[rcx * 2], ax
      add @Result, eax
      inc Value
      mov rbx, Target
      add [rbx], rcx
    end ['rax', 'rbx', 'rcx'];
  Show;
  WriteLn(Digits[0], ' ', Digits[3]);
end;

{$asmmode att}
procedure Branch(Value: LongInt);
label
  Negative;
var
  Pair: record
    Low, High: LongInt;
  end;
begin
  asm
    movl Value, %eax
    testl %eax, %eax
    js Negative
    movl $3, %ecx
  .Lagain:
    addl Global(%rip), %eax
    loop .Lagain
    movl %eax, Pair.High
    movl $0x10, Pair
    incl Global(%rip)
  end;
  WriteLn(Pair.Low, ' ', Pair.High, ' ', Global);
  Exit;
Negative:
  WriteLn('negative');
end;

var
  Total: Int64 = 100;
begin
  WriteLn(Mixed(10, Total));
  WriteLn(Total);
  Branch(1);
  Branch(-1);
end.
