{$mode objfpc}
type
  TNumbers = array of Integer;
  TSparse = (First = 1, Last = 10);
var
  Numbers: TNumbers;
  Sparse: TSparse;
  Ratio: Double;
  Raw: Pointer;
  Records: file of Integer;
  Name: string;
begin
  Inc(Ratio); { error: `Inc` takes an ordinal or a pointer }
  Sparse := Succ(Sparse); { error: an enumeration without gaps }
  WriteLn(High(TNumbers)); { error: `High` needs a value }
  WriteLn(Numbers); { error: values that have a form as text }
  WriteLn(1:2:3); { error: only a real number takes a precision }
  WriteLn(Records, 1); { error: `WriteLn` takes a text file }
  SetLength(Numbers, 1, 2); { error: fewer than 2 dimensions }
  New(Raw); { error: `New` takes a typed pointer }
  Name := Copy(Name); { error: needs an index }
  WriteLn(Length(Name, 1)); { error: `Length` takes 1 argument, but is given 2 }
  Exit(1); { error: only a function can exit with a value }
end.
