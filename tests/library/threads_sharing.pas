{ %SKIPTARGET=embedded }
{ Threads share strings, arrays and interfaces, and keep their own thread variables and exceptions. }
program threads_sharing;
{$mode objfpc}{$H+}

uses
  {$ifdef unix}cthreads,{$endif} SysUtils, Classes;

const
  Rounds = 20000;

type
  ILedger = interface
    procedure Post(Amount: Integer);
  end;

  TLedger = class(TInterfacedObject, ILedger)
    Lock: TRTLCriticalSection;
    Balance: Int64;
    constructor Create;
    destructor Destroy; override;
    procedure Post(Amount: Integer);
  end;

  TClerk = class(TThread)
  private
    procedure Report;
  protected
    procedure Execute; override;
  public
    Number, Caught, OwnCount: Integer;
    Signature: string;
  end;

var
  Ledger: ILedger;
  Motto: string;
  Rates: array of Integer;
  Steps: LongInt = 0;
  ReportsOnMain: Integer = 0;

threadvar
  Counter: Integer;

constructor TLedger.Create; begin InitCriticalSection(Lock); end;

destructor TLedger.Destroy;
begin
  WriteLn('ledger closed at ', Balance);
  DoneCriticalSection(Lock);
  inherited;
end;

procedure TLedger.Post(Amount: Integer);
begin
  EnterCriticalSection(Lock);
  try
    Inc(Balance, Amount);
  finally
    LeaveCriticalSection(Lock);
  end;
end;

procedure TClerk.Report;
begin
  if GetCurrentThreadId = MainThreadID then
    Inc(ReportsOnMain);
end;

procedure TClerk.Execute;
var
  I: Integer;
  Mine: ILedger;
  Text: string;
  Table: array of Integer;
begin
  for I := 1 to Rounds do
  begin
    Mine := Ledger;
    Table := Rates;
    Text := Motto;
    Mine.Post(Table[Number]);
    if I mod 100 = 0 then
      try
        Text[1] := Chr(Ord('0') + Number);
        raise EAbort.Create(Text);
      except
        on E: EAbort do
        begin
          Signature := E.Message;
          Inc(Caught);
        end;
      end;
    Mine := nil;
    Table := nil;
    Text := '';
    Inc(Counter);
    InterlockedIncrement(Steps);
  end;
  OwnCount := Counter;
  ReturnValue := Number * 11;
  Synchronize(@Report);
  if Number = 3 then
    raise EInvalidOperation.Create('clerk 3 resigns');
end;

var
  Clerks: array[0..3] of TClerk;
  Books: TLedger;
  I, Code: Integer;
begin
  Books := TLedger.Create;
  Ledger := Books;
  SetLength(Motto, 12);
  Move(PChar('? was here..')^, Motto[1], 12);
  Rates := [1, 10, 100, 1000];
  Counter := -5;
  for I := 0 to High(Clerks) do
  begin
    Clerks[I] := TClerk.Create(True);
    Clerks[I].Number := I;
  end;
  for I := 0 to High(Clerks) do
    Clerks[I].Start;
  for I := 0 to High(Clerks) do
    with Clerks[I] do
    begin
      Code := WaitFor;
      WriteLn(Signature, ' returned=', Code, ' caught=', Caught, ' counter=', OwnCount);
      if FatalException <> nil then
        WriteLn('  ended by: ', Exception(FatalException).Message);
      Free;
    end;
  WriteLn('steps=', Steps, ' main counter=', Counter, ' reports on main=', ReportsOnMain);
  WriteLn(Motto, ' string references=', StringRefCount(Motto));
  WriteLn('ledger references=', Books.RefCount);
  Ledger := nil;
  WriteLn('done');
end.
