{ %CPU=x86_64,i386 }
{ %RESULT=217 }
{ A handler, a finally block and an exit procedure all see how far the work got. }
{$mode objfpc}{$H+}
uses SysUtils;

type
  TAccount = class
    Balance: Integer;
  end;

  TJob = class
    Done: Integer;
    IsBusy: Boolean;
    procedure Run; virtual;
  end;

var
  Accounts: array[0..7] of TAccount;
  Divisors: array[0..7] of Double;
  InTransfer: Boolean;
  Total, Visited: Integer;

procedure Transfer(Source, Target: TAccount; Amount: Integer);
begin
  InTransfer := True;
  Dec(Source.Balance, Amount);
  Inc(Target.Balance, Amount);
  InTransfer := False;
end;

procedure TJob.Run;
var
  I: Integer;
begin
  IsBusy := True;
  for I := 0 to High(Divisors) do
  begin
    Divisors[I] := 1 / Divisors[I];
    Inc(Done);
  end;
  IsBusy := False;
end;

procedure AddUp(var Sum: Integer);
var
  I: Integer;
begin
  for I := 0 to High(Accounts) do
    Inc(Sum, Accounts[I].Balance);
end;

procedure SumInLocal;
var
  Sum: Integer = 0;
begin
  try
    try
      AddUp(Sum);
    finally
      WriteLn('sum ', Sum);
    end;
  except
  end;
end;

procedure Report;
begin
  WriteLn('at exit ', Visited, ' ', Total);
end;

procedure Unguarded;
var
  I: Integer;
begin
  for I := 0 to High(Accounts) do
  begin
    Inc(Visited);
    Inc(Total, Accounts[I].Balance);
  end;
end;

var
  I: Integer;
  Job: TJob;
begin
  for I := 0 to High(Accounts) do
    if I <> 5 + ParamCount then
    begin
      Accounts[I] := TAccount.Create;
      Accounts[I].Balance := 100;
      Divisors[I] := 2;
    end;
  try
    Transfer(Accounts[0], Accounts[5], 30);
  except
    WriteLn('in transfer ', InTransfer, ' ', Accounts[0].Balance);
  end;
  Job := TJob.Create;
  try
    Job.Run;
  except
    WriteLn('job ', Job.IsBusy, ' ', Job.Done, ' ', Divisors[4]:0:1);
  end;
  SumInLocal;
  AddExitProc(@Report);
  Unguarded;
end.
