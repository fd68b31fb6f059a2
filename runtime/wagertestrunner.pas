{ The runner behind `wager test`: it runs the registered fpcunit cases, and
  prints a line for each. }
unit WagerTestRunner;

{$mode objfpc}{$H+}

interface

{ Runs the tests whose names contain the program's first argument, in any letter
  case. The exit code is 1 if one of them fails, or if there is none. }
procedure RunRegisteredTests;

implementation

uses
  Classes, SysUtils, FPCUnit, TestRegistry, TestUtils;

type
  TConsoleListener = class(TNoRefCountObject, ITestListener)
  private
    FVerdict: string;
  public
    procedure AddFailure(ATest: TTest; AFailure: TTestFailure);
    procedure AddError(ATest: TTest; AError: TTestFailure);
    procedure StartTest(ATest: TTest);
    procedure EndTest(ATest: TTest);
    procedure StartTestSuite(ATestSuite: TTestSuite);
    procedure EndTestSuite(ATestSuite: TTestSuite);
  end;

function FullName(Test: TTest): string;
begin
  Result := Test.TestSuiteName + '.' + Test.TestName;
end;

procedure TConsoleListener.AddFailure(ATest: TTest; AFailure: TTestFailure);
const
  Words: array[Boolean] of string = ('FAILED', 'ignored');
begin
  FVerdict := Words[AFailure.IsIgnoredTest] + ': ' + AFailure.ExceptionMessage;
end;

procedure TConsoleListener.AddError(ATest: TTest; AError: TTestFailure);
begin
  FVerdict := 'FAILED: ' + AError.ExceptionClassName + ': ' + AError.ExceptionMessage;
end;

procedure TConsoleListener.StartTest(ATest: TTest);
begin
  FVerdict := 'ok';
end;

procedure TConsoleListener.EndTest(ATest: TTest);
begin
  WriteLn(FullName(ATest), ' ... ', FVerdict);
  Flush(Output);
end;

procedure TConsoleListener.StartTestSuite(ATestSuite: TTestSuite);
begin
end;

procedure TConsoleListener.EndTestSuite(ATestSuite: TTestSuite);
begin
end;

function IsChosen(Test: TTest; const Filter: string): Boolean;
var
  Index: Integer;
begin
  if Test is TTestCase then
    Exit((Filter = '') or (Pos(LowerCase(Filter), LowerCase(FullName(Test))) > 0));
  Result := False;
  for Index := 0 to Test.GetChildTestCount - 1 do
    Result := Result or IsChosen(Test.GetChildTest(Index), Filter);
end;

{ A decorator sets up for all of its tests, so it runs whole if one is chosen. }
procedure RunChosen(Test: TTest; const Filter: string; Results: TTestResult);
var
  Index: Integer;
begin
  if Test is TTestSuite then
    for Index := 0 to Test.GetChildTestCount - 1 do
      RunChosen(Test.GetChildTest(Index), Filter, Results)
  else if IsChosen(Test, Filter) then
    Test.Run(Results);
end;

procedure RunRegisteredTests;
var
  Results: TTestResult;
  Listener: TConsoleListener;
  Failed, Ignored: Integer;
begin
  Listener := TConsoleListener.Create;
  Results := TTestResult.Create;
  try
    Results.AddListener(Listener);
    RunChosen(GetTestRegistry, ParamStr(1), Results);
    Failed := Results.NumberOfFailures + Results.NumberOfErrors;
    Ignored := Results.NumberOfIgnoredTests;
    WriteLn(Results.RunTests - Failed - Ignored, ' passed, ', Failed, ' failed, ', Ignored, ' ignored');
    if Results.RunTests = 0 then
      WriteLn(StdErr, 'error: no test was run; does each unit call RegisterTest, and does a name fit the filter?');
    if (Failed > 0) or (Results.RunTests = 0) then
      ExitCode := 1;
  finally
    Results.Free;
    Listener.Free;
  end;
end;

end.
