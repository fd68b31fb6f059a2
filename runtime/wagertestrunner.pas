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
    FIsInTest: Boolean;
    procedure Note(const Fields: array of string);
    procedure Remember(Test: TTest; const Kind, Verdict: string; Failure: TTestFailure);
  public
    Passed, Failed, Ignored: Integer;
    constructor Create(const JournalName: string);
    destructor Destroy; override;
    procedure AddFailure(ATest: TTest; AFailure: TTestFailure);
    procedure AddError(ATest: TTest; AError: TTestFailure);
    procedure StartTest(ATest: TTest);
    procedure EndTest(ATest: TTest);
    procedure StartTestSuite(ATestSuite: TTestSuite);
    procedure EndTestSuite(ATestSuite: TTestSuite);
  end;

function GroupName(Test: TTest): string;
begin
  if Test is TTestCase then
    Result := Test.TestSuiteName
  else
    Result := Test.ClassName;
end;

function FullName(Test: TTest): string;
begin
  Result := GroupName(Test) + '.' + Test.TestName;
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

{ A decorator's own set-up fails outside any test, and then counts as one. }
procedure TConsoleListener.Remember(Test: TTest; const Kind, Verdict: string; Failure: TTestFailure);
var
  StandsAlone: Boolean;
begin
  StandsAlone := not FIsInTest;
  if StandsAlone then
    StartTest(Test);
  FKind := Kind;
  FVerdict := Verdict + ': ' + Failure.ExceptionMessage;
  FException := Failure.ExceptionClassName;
  FMessage := Failure.ExceptionMessage;
  if StandsAlone then
    EndTest(Test);
end;

procedure TConsoleListener.AddFailure(ATest: TTest; AFailure: TTestFailure);
begin
  if AFailure.IsIgnoredTest then
    Remember(ATest, 'skipped', 'ignored', AFailure)
  else
    Remember(ATest, 'failure', 'FAILED', AFailure);
end;

procedure TConsoleListener.AddError(ATest: TTest; AError: TTestFailure);
begin
  Remember(ATest, 'error', 'FAILED: ' + AError.ExceptionClassName, AError);
end;

procedure TConsoleListener.StartTest(ATest: TTest);
begin
  FIsInTest := True;
  FVerdict := 'ok';
  FKind := 'passed';
  FException := '';
  FMessage := '';
  Note([GroupName(ATest), ATest.TestName]);
  FStart := GetTickCount64;
end;

procedure TConsoleListener.EndTest(ATest: TTest);
begin
  FIsInTest := False;
  case FKind of
    'passed': Inc(Passed);
    'skipped': Inc(Ignored);
  else
    Inc(Failed);
  end;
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

var
  HasFinished: Boolean;

procedure RunRegisteredTests(const JournalName: string);
var
  Results: TTestResult;
  Listener: TConsoleListener;
  IsEmpty: Boolean;
begin
  Listener := TConsoleListener.Create(JournalName);
  Results := TTestResult.Create;
  try
    Results.AddListener(Listener);
    RunChosen(GetTestRegistry, ParamStr(1), Results);
    HasFinished := True;
    WriteLn(Listener.Passed, ' passed, ', Listener.Failed, ' failed, ', Listener.Ignored, ' ignored');
    IsEmpty := Listener.Passed + Listener.Failed + Listener.Ignored = 0;
    if IsEmpty then
      WriteLn(StdErr, 'error: no test was run; does each unit call RegisterTest, and does a name fit the filter?');
    if (Listener.Failed > 0) or IsEmpty then
      ExitCode := 1;
  finally
    Results.Free;
    Listener.Free;
  end;
end;

finalization
  if not HasFinished and (ExitCode = 0) then
  begin
    WriteLn(StdErr, 'error: the program halted before all tests had run');
    ExitCode := 1;
  end;
end.
