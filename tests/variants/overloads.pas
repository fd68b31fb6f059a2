procedure Number(Value: Double); begin WriteLn('Double') end;
procedure Number(Value: LongInt); begin WriteLn('LongInt') end;
procedure Number(Value: Word); begin WriteLn('Word') end;

procedure Other(Value: Int64); begin WriteLn('Int64') end;
procedure Other(const Value: AnsiString); begin WriteLn('AnsiString') end;

var
  V: Variant;
begin
  V := 1.5;
  Number(V);
  Other(V);
  WriteLn(Abs(V):0:2, ' ', Sqr(V):0:2);
end.
