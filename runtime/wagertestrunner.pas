{ The runner behind `wager test`: it runs the registered fpcunit cases, and
  prints a line for each. }
unit WagerTestRunner;

{$mode objfpc}{$H+}

interface

{ Runs the tests whose names contain the program's first argument, in any letter
  case. The exit code is 1 if one of them fails, or if there is none. If a journal
  is named, the results also go there, in the form that src/junit.rs describes. }
procedure RunRegisteredTests(const JournalName: string);

implementation

uses
  Classes, SysUtils, FPCUnit, TestRegistry, TestUtils;

type
  TConsoleListener = class(TNoRefCountObject, ITestListener)
  private
    FVerdict: string;
    FJournal: TStream;
    FKind, FException, FMessage: string;
    FStart: QWord;
    procedure Note(const Fields: array of string);
    procedure Remember(const Kind: string; Failure: TTestFailure);
  public
    constructor Create(const JournalName: string);
    destructor Destroy; override;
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

constructor TConsoleListener.Create(const JournalName: string);
begin
  if JournalName <> '' then
    FJournal := TFileStream.Create(JournalName, fmCreate);
end;

destructor TConsoleListener.Destroy;
begin
  FJournal.Free;
  inherited;
end;

procedure TConsoleListener.Note(const Fields: array of string);
var
  Field, Ended: string;
begin
  if FJournal = nil then
    Exit;
  for Field in Fields do
  begin
    Ended := StringReplace(Field, #0, ' ', [rfReplaceAll]) + #0;
    FJournal.WriteBuffer(Ended[1], Length(Ended));
  end;
end;

procedure TConsoleListener.Remember(const Kind: string; Failure: TTestFailure);
begin
  FKind := Kind;
  FException := Failure.ExceptionClassName;
  FMessage := Failure.ExceptionMessage;
end;

procedure TConsoleListener.AddFailure(ATest: TTest; AFailure: TTestFailure);
const
  Words: array[Boolean] of string = ('FAILED', 'ignored');
  Kinds: array[Boolean] of string = ('failure', 'skipped');
begin
  Remember(Kinds[AFailure.IsIgnoredTest], AFailure);
  FVerdict := Words[AFailure.IsIgnoredTest] + ': ' + AFailure.ExceptionMessage;
end;

procedure TConsoleListener.AddError(ATest: TTest; AError: TTestFailure);
begin
  Remember('error', AError);
  FVerdict := 'FAILED: ' + AError.ExceptionClassName + ': ' + AError.ExceptionMessage;
end;

procedure TConsoleListener.StartTest(ATest: TTest);
begin
  FVerdict := 'ok';
  FKind := 'passed';
  FException := '';
  FMessage := '';
  Note([ATest.TestSuiteName, ATest.TestName]);
  FStart := GetTickCount64;
end;

procedure TConsoleListener.EndTest(ATest: TTest);
begin
  Note([FKind, FException, FMessage, IntToStr(GetTickCount64 - FStart)]);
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

procedure RunRegisteredTests(const JournalName: string);
var
  Results: TTestResult;
  Listener: TConsoleListener;
  Failed, Ignored: Integer;
begin
  Listener := TConsoleListener.Create(JournalName);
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
