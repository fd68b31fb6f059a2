program %IDENTIFIER%App;

{$mode objfpc}{$H+}

uses
  Greeting;

begin
  WriteLn(GreetingFor(ParamStr(1)));
end.
