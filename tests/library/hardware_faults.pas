{ %SKIPTARGET=embedded }
{ Nil dereferences and division by zero become exceptions that unwind like any other. }
program hardware_faults;
{$mode objfpc}{$H+}

uses
  SysUtils;

type
  TGauge = class(TInterfacedObject)
    Level: Integer;
    function Reading: Integer; virtual;
    destructor Destroy; override;
  end;

var
  Nowhere: PInteger = nil;
  NoGauge: TGauge = nil;
  Zero: Integer = 0;
  Zero64: Int64 = 0;
  Sink: Int64;

function TGauge.Reading: Integer; begin Result := Level; end;
destructor TGauge.Destroy; begin WriteLn('  gauge released'); inherited; end;
function Peek(P: PInteger): Integer; begin Result := P^; end;
function Ratio(A, B: Integer): Integer; begin Result := A div B; end;

procedure InTryBody;
var
  Step: Integer;
  Note: string;
begin
  Step := 1;
  Note := 'before';
  try
    Step := 2;
    Note := Note + ', inside';
    Step := 3;
    Nowhere^ := Step;
    Step := 4;
    Note := 'unreachable';
  except
    on E: EAccessViolation do WriteLn('  ', E.ClassName, ' at step ', Step);
  end;
  WriteLn('  afterwards: step ', Step, ', ', Note);
end;

{ The try body makes no calls at all. }
function SumUntilNil(const Cells: array of PInteger; out Index: Integer): Integer;
begin
  Result := 0;
  Index := 0;
  try
    while True do
    begin
      Result := Result + Cells[Index]^;
      Inc(Index);
    end;
  except
    Result := -Result;
  end;
end;

procedure Provoke(Kind: Integer);
var
  Guard: IUnknown;
  Progress: Integer;
begin
  Guard := TGauge.Create;
  Progress := 0;
  try
    Progress := Kind * 10;
    case Kind of
      1: Sink := Peek(Nowhere);
      2: Sink := NoGauge.Reading;
      3: NoGauge.Level := Kind;
      4: Sink := Ratio(Kind, Zero);
      5: Sink := Kind mod Zero;
      6: Sink := Sink div Zero64;
    end;
    Progress := -1;
  finally
    WriteLn('  finally sees ', Progress);
  end;
end;

const
  Titles: array[1..6] of string = ('read in a leaf routine', 'virtual call on nil',
    'field of nil', 'div in a leaf routine', 'mod', '64-bit div');

var
  A, B, Index, Total, Caught, I: Integer;
begin
  WriteLn('write in a try body');
  InTryBody;
  A := 5;
  B := 30;
  Total := SumUntilNil([@A, @B, @A, nil], Index);
  WriteLn('loop stopped at ', Index, ' with ', Total);

  Sink := 77;
  for I := Low(Titles) to High(Titles) do
  begin
    WriteLn(Titles[I]);
    try
      Provoke(I);
    except
      on E: EExternal do WriteLn('  ', E.ClassName, ': ', E.Message, ', sink ', Sink);
    end;
  end;

  WriteLn('fault while handling a fault');
  try
    try
      Sink := Ratio(1, Zero);
    except
      on EDivByZero do Sink := Peek(Nowhere);
    end;
  except
    on E: Exception do WriteLn('  ', E.ClassName);
  end;

  Caught := 0;
  Total := 0;
  for I := 1 to 300 do
    try
      Inc(Total, I);
      if Odd(I) then Sink := Peek(Nowhere) else Sink := Ratio(I, I mod 4);
    except
      Inc(Caught);
    end;
  WriteLn('repeated: caught ', Caught, ', total ', Total);
end.
