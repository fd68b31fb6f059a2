{ %SKIPTARGET=embedded }
{ Delphi's unit names, and what its library has for closures. }
program closures_with_the_library;
{$mode delphi}

uses
  {$ifdef unix}cthreads,{$endif} System.SysUtils, System.Classes, System.Generics.Defaults, System.Generics.Collections;

{$if declared(TProc) or declared(TArray)} {$error Only what fpc has counts as declared} {$endif}

type
  TWorker = class(TThread)
    procedure Execute; override;
  end;

  TNoisy = class(TInterfacedObject)
    destructor Destroy; override;
  end;

destructor TNoisy.Destroy;
begin
  WriteLn('the dropped closure is freed');
  inherited;
end;

procedure TWorker.Execute;
begin
  var Answer := 42;
  Synchronize(procedure begin WriteLn('synchronised ', Answer, ' ', GetCurrentThreadId = MainThreadID); end);
  Queue(procedure begin WriteLn('queued by the worker ', Answer); end);
end;

procedure Threads;
begin
  var Worker := TWorker.Create(False);
  Worker.WaitFor;
  CheckSynchronize;
  begin
    var Noisy: IInterface := TNoisy.Create;
    TThread.ForceQueue(Worker, procedure begin WriteLn('never ', Noisy <> nil); end);
  end;
  Worker.Free;
  var Word := 'queued';
  var Thread := TThread.CreateAnonymousThread(
    procedure
    begin
      TThread.Queue(nil, procedure begin WriteLn(Word); end);
      TThread.Queue(nil, procedure begin WriteLn('captures nothing'); end);
    end);
  Thread.FreeOnTerminate := False;
  Thread.Start;
  Thread.WaitFor;
  Thread.Free;
  CheckSynchronize;
end;

procedure Comparers(Sign: Integer);
begin
  var Numbers: System.TArray<Integer> := [2, 3, 1];
  var Order := TComparer<Integer>.Construct(function(const A, B: Integer): Integer begin Result := Sign * (A - B); end);
  TArray.Sort<Integer>(Numbers, Order);
  var Index: Integer;
  WriteLn(Numbers[0], Numbers[1], Numbers[2], ' ', TArray.BinarySearch<Integer>(Numbers, 1, Index, Order), Index);
  try
    TArray.Sort<Integer>(Numbers, Order, 2, 2);
  except
    on E: EArgumentOutOfRangeException do WriteLn('out of range');
  end;
  var Ages := TDictionary<string, Integer>.Create(TEqualityComparer<string>.Construct(
    function(const A, B: string): Boolean begin Result := SameText(A, B); end,
    function(const Name: string): Integer begin Result := Sign * Length(Name); end));
  Ages.Add('Ada', 36);
  WriteLn(Ages['ADA']);
  Ages.Free;
end;

var
  Shout: System.SysUtils.TFunc<string, string>;
  Show: SysUtils.TProc<string>;
begin
  Shout := function(Text: string): string begin Result := System.SysUtils.UpperCase(Text); end;
  Show := procedure(Text: string) begin WriteLn(Text, System.Length(Text)); end;
  Show(Shout('loud'));
  Threads;
  Comparers(-1);
end.
