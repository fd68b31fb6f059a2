{ %FAIL }
{ %TARGET=linux }
program missing_library;

procedure Absent; cdecl; external 'no_such_library';

begin
  Absent;
end.
