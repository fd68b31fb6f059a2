{ %SKIPTARGET=embedded }
{ fpcunit finds the methods of a Python TTestCase in its method table, and runs them. }
program FpcunitRunsPythonTests;

{$mode objfpc}{$H+}

uses
  Classes, fpcunit, stack_checks;

procedure List(const Title: string; Failures: TFPList);
var
  Each: Pointer;
begin
  for Each in Failures do
    with TTestFailure(Each) do
      WriteLn(Title, ' ', ExceptionClassName, ' in ', AsString);
end;

var
  Suite: TTestSuite;
  Outcome: TTestResult;
begin
  Suite := TTestSuite.Create(StackChecks);
  Outcome := TTestResult.Create;
  Suite.Run(Outcome);
  WriteLn(Outcome.RunTests, ' tests');
  List('failure', Outcome.Failures);
  List('error', Outcome.Errors);
  Outcome.Free;
  Suite.Free;
end.
