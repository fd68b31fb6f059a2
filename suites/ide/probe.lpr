{ Runs a program under FpDebug, the Lazarus IDE's debugger, with no window.

  Usage: probe PROGRAM COMMAND...
  Each command is echoed after `> `, and answered on the next line. }
program probe;
{$mode objfpc}{$H+}

uses
  cthreads, SysUtils, DbgIntfBaseTypes, FpdMemoryTools, FpDbgInfo, FpDbgClasses, FpDbgController,
  FpDbgLinuxClasses, FpDbgDwarfFreePascal, FpPascalParser, FpPascalBuilder, FpErrorMessages;

type
  TReader = class(TDbgMemReader)
  protected
    function GetDbgProcess: TDbgProcess; override;
    class procedure Stopped(var GoesOn: Boolean; const Breakpoint: TFpDbgBreakpoint; Event: TFPDEvent; More: Boolean);
  end;

var
  Controller: TDbgController;
  { Which frame of the call stack names are looked up in. }
  Frame: Integer;

function TReader.GetDbgProcess: TDbgProcess;
begin
  Result := Controller.CurrentProcess;
end;

{ FpDebug takes any instruction that ends in $CC for a trap. As in the IDE, that stops nothing. }
class procedure TReader.Stopped(var GoesOn: Boolean; const Breakpoint: TFpDbgBreakpoint; Event: TFPDEvent; More: Boolean);
begin
  GoesOn := Event = deHardCodedBreakpoint;
end;

procedure RunToNextStop;
var
  GoesOn: Boolean;
begin
  repeat
    Controller.ProcessLoop;
    Controller.SendEvents(GoesOn);
  until not GoesOn;
  Frame := 0;
end;

function Place(Entry: TDbgCallstackEntry): string;
begin
  Result := Format('%s %s:%d', [Entry.FunctionName, ExtractFileName(Entry.SourceFile), Entry.Line]);
  if Entry.SrcClassName <> '' then
    Result := Entry.SrcClassName + '.' + Result;
end;

function CallStack(Depth: Integer): string;
var
  Index: Integer;
begin
  Result := '';
  if Controller.CurrentProcess = nil then
    Exit('ended');
  Controller.CurrentThread.PrepareCallStackEntryList(Depth);
  for Index := 0 to Controller.CurrentThread.CallStackEntryList.Count - 1 do
    if Index < Depth then
      Result := Result + Place(Controller.CurrentThread.CallStackEntryList[Index]) + '; ';
end;

function Scope: TFpDbgSymbolScope;
begin
  Result := Controller.CurrentProcess.FindSymbolScope(Controller.CurrentThreadId, Frame);
end;

function Shown(Value: TFpValue): string;
var
  Printer: TFpPascalPrettyPrinter;
begin
  Printer := TFpPascalPrettyPrinter.Create(SizeOf(Pointer));
  Printer.Context := Scope.LocationContext;
  Printer.PrintValue(Result, Value);
  Result := StringReplace(Result, LineEnding, ' ', [rfReplaceAll]);
end;

function Evaluate(const Source: string): TFpValue;
var
  Expression: TFpPascalExpression;
begin
  Expression := TFpPascalExpression.Create(Source, Scope);
  Result := Expression.ResultValue;
  if not Expression.Valid or (Result = nil) then
    raise Exception.Create(ErrorHandler.ErrorAsString(Expression.Error));
end;

function Locals: string;
var
  Routine: TFpValue;
  Index: Integer;
begin
  Result := '';
  Routine := Scope.ProcedureAtAddress;
  for Index := 0 to Routine.MemberCount - 1 do
    Result := Result + Routine.Member[Index].DbgSymbol.Name + ' = ' + Shown(Routine.Member[Index]) + '; ';
end;

{ The IDE reads an exception's class and message from the first argument of FPC_RAISEEXCEPTION. }
function Raised: string;
var
  Instance: QWord;
begin
  Controller.DefaultContext.ReadUnsignedInt(Controller.CurrentProcess.CallParamDefaultLocation(0),
    SizeVal(SizeOf(Pointer)), Instance);
  Evaluate(Format('TObject(%d)', [Instance])).GetInstanceClassName(Result);
  Result := Result + ': ' + Shown(Evaluate(Format('Exception(%d).Message', [Instance])));
end;

{ At FILE:LINE, or at a link name. }
function SetBreakpoint(const Where: string): string;
var
  Parts: TStringArray;
  Breakpoint: TObject;
begin
  Parts := Where.Split(':');
  if Length(Parts) = 2 then
    Breakpoint := TDbgInstance(Controller.CurrentProcess).AddBreak(Parts[0], StrToInt(Parts[1]))
  else
    Breakpoint := TDbgInstance(Controller.CurrentProcess).AddBreak(Where);
  Result := BoolToStr(Breakpoint <> nil, 'set', 'no code');
end;

function Move(const How: string): string;
begin
  case How of
    'run': ;
    'over': Controller.Next;
    'into': Controller.Step;
    'out': Controller.StepOut(True);
  else
    raise Exception.Create('no such command');
  end;
  RunToNextStop;
  Result := CallStack(1);
end;

function Answer(const Command, Argument: string): string;
begin
  Result := '';
  case Command of
    'break': Result := SetBreakpoint(Argument);
    'print': Result := Shown(Evaluate(Argument));
    'class': Evaluate(Argument).GetInstanceClassName(Result);
    'frame': Frame := StrToInt(Argument);
    'locals': Result := Locals;
    'raised': Result := Raised;
    'stack': Result := CallStack(StrToInt(Argument));
  else
    Result := Move(Command);
  end;
end;

procedure Obey(const Line: string);
var
  Command: string;
begin
  Command := Line.Split(' ')[0];
  WriteLn('> ', Line);
  try
    WriteLn(Answer(Command, Copy(Line, Length(Command) + 2)));
  except
    on Failure: Exception do
      WriteLn('failed: ', Failure.Message);
  end;
end;

var
  Index: Integer;
  GoesOn: Boolean;
begin
  Controller := TDbgController.Create(
    TFpDbgMemManager.Create(TReader.Create, TFpDbgMemConvertorLittleEndian.Create));
  Controller.OnHitBreakpointEvent := @TReader.Stopped;
  Controller.ExecutableFilename := ParamStr(1);
  if not Controller.Run then
    Halt(1);
  { The first event is the start, at which the debug information is read. }
  Controller.ProcessLoop;
  Controller.SendEvents(GoesOn);
  for Index := 2 to ParamCount do
    Obey(ParamStr(Index));
  if Controller.CurrentProcess <> nil then
    Controller.CurrentProcess.TerminateProcess;
end.
