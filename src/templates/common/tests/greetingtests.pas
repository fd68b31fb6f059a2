unit GreetingTests;

{$mode objfpc}{$H+}
{$unitpath ..}

interface

implementation

uses
  FPCUnit, TestRegistry, Greeting;

type
  TGreetingTests = class(TTestCase)
  published
    procedure GreetsByName;
    procedure GreetsTheWorldWithoutAName;
  end;

procedure TGreetingTests.GreetsByName;
begin
  AssertEquals('Hello, Ada!', GreetingFor('Ada'));
end;

procedure TGreetingTests.GreetsTheWorldWithoutAName;
begin
  AssertEquals('Hello, world!', GreetingFor(''));
end;

initialization
  RegisterTest(TGreetingTests);
end.
