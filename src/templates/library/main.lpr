library %IDENTIFIER%Lib;

{$mode objfpc}{$H+}

uses
  Strings, Greeting;

{ In C: int greet(const char *name, char *buffer, int size);
  Fills the buffer as far as it goes, and gives the length of the whole greeting. }
function Greet(Name, Buffer: PChar; Size: LongInt): LongInt; cdecl;
var
  Whole: string;
begin
  Whole := GreetingFor(Name);
  if Size > 0 then
    StrLCopy(Buffer, PChar(Whole), Size - 1);
  Result := Length(Whole);
end;

exports
  Greet name 'greet';

end.
