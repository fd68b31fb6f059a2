{ %CPU=x86_64,i386 }
{ A routine that raises at its caller's address is not inlined, nor jumped to. }
{$mode objfpc}

var
  Before, After: CodePointer;

procedure Complain;
begin
  raise TObject.Create at Get_Caller_Addr(Get_Frame);
end;

procedure Locate(out Address: CodePointer);
begin
  Address := Get_Caller_Addr(Get_Frame);
end;

procedure Work(Raises: Boolean);
begin
  Locate(Before);
  if Raises then
    Complain
  else
    Locate(After);
end;

function IsNear(A, B: CodePointer): Boolean;
begin
  Result := (A <> B) and (Abs(PtrInt(A) - PtrInt(B)) < 200);
end;

var
  Indirect: procedure(Raises: Boolean);
begin
  if ParamCount = 0 then
    Indirect := @Work;
  Indirect(False);
  WriteLn(IsNear(Before, After));
  try
    Indirect(True);
  except
    WriteLn(IsNear(Before, RaiseList^.Addr));
  end;
end.
