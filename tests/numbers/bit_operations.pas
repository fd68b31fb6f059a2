{ Each line is computed at run time, and the next is folded by the compiler. }
{$mode objfpc}
var
  B: Byte = $96;
  W: Word = $1280;
  L: LongInt = -2023406815;
  P: LongInt = 305419896;
  Q: QWord = $0123456789ABCD00;
begin
  WriteLn(Lo(B), ' ', Hi(B), ' ', Lo(W), ' ', Hi(P), ' ', Hi(Q), ' ', Swap(W), ' ', Swap(P));
  WriteLn(Lo(Byte($96)), ' ', Hi(Byte($96)), ' ', Lo(Word($1280)), ' ', Hi(305419896), ' ',
    Hi(QWord($0123456789ABCD00)), ' ', Swap(Word($1280)), ' ', Swap(305419896));
  WriteLn(RolByte(B), ' ', RorWord(W, 20), ' ', RolQWord(Q, 12), ' ', SarLongInt(L, 4));
  WriteLn(RolByte($96), ' ', RorWord($1280, 20), ' ', RolQWord($0123456789ABCD00, 12), ' ',
    SarLongInt(-2023406815, 4));
  WriteLn(SwapEndian(W), ' ', NtoBE(L), ' ', LEtoN(L), ' ', PopCnt(Q), ' ', Odd(L), ' ', Abs(L));
  WriteLn(SwapEndian(Word($1280)), ' ', NtoBE(-2023406815), ' ', LEtoN(-2023406815), ' ',
    PopCnt(QWord($0123456789ABCD00)), ' ', Odd(-2023406815), ' ', Abs(-2023406815));
  WriteLn(BsfByte(B), ' ', BsrWord(W), ' ', BsfQWord(Q), ' ', BsrDWord(B - B));
  WriteLn(BsfByte($96), ' ', BsrWord($1280), ' ', BsfQWord($0123456789ABCD00), ' ', BsrDWord(0));
end.
