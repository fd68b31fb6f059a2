{ %CPU=x86_64,aarch64 }
{ The type that an integer operator yields, as overloads see it. }
{$mode objfpc}
procedure Show(X: Byte); begin Write(' u8') end;
procedure Show(X: ShortInt); begin Write(' i8') end;
procedure Show(X: Word); begin Write(' u16') end;
procedure Show(X: SmallInt); begin Write(' i16') end;
procedure Show(X: LongWord); begin Write(' u32') end;
procedure Show(X: LongInt); begin Write(' i32') end;
procedure Show(X: QWord); begin Write(' u64') end;
procedure Show(X: Int64); begin Write(' i64') end;
var
  B: Byte = 1; S: ShortInt = 1; W: Word = 1; C: LongWord = 1; I: LongInt = 1; Q: QWord = 1; L: Int64 = 1;
begin
  Show(B + B); Show(B + S); Show(B - B); Show(Q + I); Show(Q + L); Show(C * 3); Show(C * 200); WriteLn;
  Show(B and B); Show(B and S); Show(W and S); Show(I and C); Show(L and Q); Show(I and 200); WriteLn;
  Show(B or W); Show(B or S); Show(S or I); Show(C xor I); Show(Q or S); WriteLn;
  Show(C div C); Show(Q div 3); Show(Q div I); Show(Q mod B); WriteLn;
  Show(B shl 2); Show(S shr 1); Show(L shl B); Show(not B); Show(-B); WriteLn;
  Show(1 + 1); Show(200); Show(200 + 100); Show(1 shl 31); Show(not 1); Show(LongInt(1)); WriteLn;
  WriteLn(-1 shr 1, ' ', 1 shl 63, ' ', $FFFFFFFFFFFFFFFF, ' ', 18446744073709551615, ' ', -7 mod 3);
end.
