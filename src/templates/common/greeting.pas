unit Greeting;

{$mode objfpc}{$H+}

interface

function GreetingFor(const Name: string): string;

implementation

function GreetingFor(const Name: string): string;
begin
  if Name = '' then
    Result := 'Hello, world!'
  else
    Result := 'Hello, ' + Name + '!';
end;

end.
