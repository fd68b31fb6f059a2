{ %TARGET=linux }
{ fpcunit discovers published tests and reports one pass, one failure and one error. }
program fpcunit_run;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, fpcunit, testutils, testregistry;

type
  EJammed = class(Exception);

  TQueueFixture = class(TTestCase)
  protected
    Queue: TStringList;
    procedure SetUp; override;
    procedure TearDown; override;
  published
    procedure StartsWithTwo;
    procedure KeepsOrder; virtual;
  end;

  TQueueTest = class(TQueueFixture)
  private
    procedure Jam;
  public
    procedure TestNotPublished;
  published
    procedure KeepsOrder; override;
    procedure SurvivesJam;
  end;

  TReporter = class(TNoRefCountObject, ITestListener)
    procedure AddFailure(ATest: TTest; AFailure: TTestFailure);
    procedure AddError(ATest: TTest; AError: TTestFailure);
    procedure StartTest(ATest: TTest);
    procedure EndTest(ATest: TTest);
    procedure StartTestSuite(ATestSuite: TTestSuite);
    procedure EndTestSuite(ATestSuite: TTestSuite);
  end;

procedure TQueueFixture.SetUp;
begin
  Queue := TStringList.Create;
  Queue.CommaText := 'first,second';
  WriteLn('  set up');
end;

procedure TQueueFixture.TearDown;
begin
  FreeAndNil(Queue);
  WriteLn('  torn down');
end;

procedure TQueueFixture.StartsWithTwo;
begin
  AssertEquals('count', 2, Queue.Count);
  AssertNotNull(Queue);
  AssertTrue(Queue.IndexOf('SECOND') = 1);
end;

procedure TQueueFixture.KeepsOrder; begin WriteLn('  the overridden test must not run'); end;
procedure TQueueTest.KeepsOrder; begin AssertEquals('head', 'second', Queue[0]); end;
procedure TQueueTest.Jam; begin raise EJammed.CreateFmt('%d items stuck', [Queue.Count]); end;
procedure TQueueTest.TestNotPublished; begin Fail('must not be discovered'); end;

procedure TQueueTest.SurvivesJam;
begin
  AssertException(EJammed, @Jam);
  WriteLn('  the expected exception was absorbed');
  Jam;
end;

procedure TReporter.AddFailure(ATest: TTest; AFailure: TTestFailure);
begin
  WriteLn('  failure ', AFailure.ExceptionClassName, ': ', AFailure.ExceptionMessage);
end;

procedure TReporter.AddError(ATest: TTest; AError: TTestFailure);
begin
  WriteLn('  error ', AError.ExceptionClassName, ': ', AError.ExceptionMessage);
end;

procedure TReporter.StartTest(ATest: TTest); begin WriteLn('start ', ATest.TestName); end;
procedure TReporter.EndTest(ATest: TTest); begin WriteLn('end ', ATest.TestName); end;

procedure TReporter.StartTestSuite(ATestSuite: TTestSuite);
begin
  WriteLn('suite "', ATestSuite.TestName, '" with ', ATestSuite.CountTestCases, ' tests');
end;

procedure TReporter.EndTestSuite(ATestSuite: TTestSuite);
begin
  WriteLn('suite "', ATestSuite.TestName, '" finished');
end;

var
  Names: TStringList;
  Outcome: TTestResult;
  Reporter: TReporter;
begin
  Names := TStringList.Create;
  GetMethodList(TQueueFixture, Names);
  WriteLn('fixture: ', Names.CommaText);
  GetMethodList(TQueueTest, Names);
  WriteLn('descendant: ', Names.CommaText);
  Names.Free;

  RegisterTest(TQueueTest);
  Reporter := TReporter.Create;
  Outcome := TTestResult.Create;
  Outcome.AddListener(Reporter);
  GetTestRegistry.Run(Outcome);
  WriteLn('run=', Outcome.RunTests, ' failures=', Outcome.NumberOfFailures,
    ' errors=', Outcome.NumberOfErrors, ' successful=', Outcome.WasSuccessful);
  WriteLn(TTestFailure(Outcome.Errors[0]).AsString);
  Outcome.Free;
  Reporter.Free;
end.
