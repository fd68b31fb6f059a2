{ Raises Python's exceptions, whose classes are in python/builtins/exceptions.py. }

type
  TFailure = (ValueError, IndexError, ZeroDivisionError, OverflowError, TypeError, MemoryError,
    RecursionError, AttributeError, UnicodeDecodeError);

procedure RaiseInPython(Kind: Int64; const Message: string); noreturn;
  external name '_python_failure';

procedure Throw(Failure: TFailure; const Message: string); noreturn; noinline;
begin
  RaiseInPython(Ord(Failure), Message);
end;

{ The callers are spared the cost of a string variable. }
procedure FailAbout(Failure: TFailure; const Message, Subject: string); noreturn; noinline;
begin
  Throw(Failure, JoinTwo(Message, Quoted(Subject)));
end;

procedure FailOverflow; noinline;
begin
  Throw(OverflowError, 'the int does not fit the Pascal type');
end;

procedure FailNarrowing; noinline;
begin
  Throw(TypeError, 'this value has changed, and no longer has the type that it was tested for');
end;

function HandledException: TObject;
begin
  Result := nil;
  if RaiseList <> nil then
    Result := RaiseList^.FObject;
end;
