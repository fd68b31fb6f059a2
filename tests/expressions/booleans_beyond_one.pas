{ A cast keeps a boolean's ordinal value, and any value but zero is true. }
var
  Two: LongInt;
  Small: Byte;
  Flag: Boolean;
begin
  Two := 2 + ParamCount;
  Small := Two;
  Flag := Boolean(Two);
  WriteLn(Ord(Flag), ' ', Ord(Boolean(Two * 128)), ' ', Ord(LongBool(Small)), ' ', Ord(Boolean(258)));
  WriteLn(Flag = True, ' ', False <> Flag, ' ', Flag = False, ' ', Flag xor True, ' ', not Flag);
  WriteLn(Boolean(2) = True, ' ', True xor False, ' ', Flag and Boolean(Two - 1));
end.
