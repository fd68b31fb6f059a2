{ %OPT=-O2 }
{ A closure that does not escape allocates nothing. }
program no_allocation;
{$mode delphi}

type
  TVisit = reference to procedure(N: Integer);
  TSum = class
    Total: Integer;
    procedure Add(N: Integer);
  end;

var
  Usual: TMemoryManager;
  Allocations: Integer;
  Kept: TVisit;

function CountedGet(Size: PtrUInt): Pointer;
begin
  Inc(Allocations);
  Result := Usual.GetMem(Size);
end;

function CountedAlloc(Size: PtrUInt): Pointer;
begin
  Inc(Allocations);
  Result := Usual.AllocMem(Size);
end;

procedure Report(const What: string; Value: Integer);
begin
  WriteLn(What, ': ', Value, ', allocations: ', Allocations);
  Allocations := 0;
end;

procedure TSum.Add(N: Integer);
begin
  Inc(Total, N);
end;

procedure CountDown(From: Integer; Visit: TVisit);
begin
  if Assigned(Visit) and (From > 0) then
  begin
    Visit(From);
    CountDown(From - 1, Visit);
  end;
end;

procedure EachEven(Last: Integer; const Visit: TVisit);
begin
  CountDown(Last, procedure(N: Integer) begin if not Odd(N) then Visit(N); end);
end;

function Passed: Integer;
var
  Total: Integer;
begin
  Total := 0;
  EachEven(10, procedure(N: Integer) begin Inc(Total, N); end);
  Result := Total;
end;

function InLoop: Integer;
begin
  var Total := 0;
  for var I := 1 to 3 do
  begin
    var Factor := I * 10;
    var Visit: TVisit := procedure(N: Integer) begin Inc(Total, N * Factor); end;
    Visit(2);
  end;
  Result := Total;
end;

function Bound(Sum: TSum): Integer;
begin
  CountDown(4, Sum.Add);
  Result := Sum.Total;
end;

function Stored(Value: Integer): Integer;
begin
  Kept := procedure(N: Integer) begin Value := N; end;
  Kept(9);
  Result := Value;
end;

var
  Counting: TMemoryManager;
begin
  var Sum := TSum.Create;
  GetMemoryManager(Usual);
  Counting := Usual;
  Counting.GetMem := CountedGet;
  Counting.AllocMem := CountedAlloc;
  SetMemoryManager(Counting);
  Report('passed', Passed);
  Report('in a loop', InLoop);
  Report('a method', Bound(Sum));
  Kept := procedure(N: Integer) begin end;
  Report('capturing nothing', 0);
  Report('stored', Stored(1));
  Sum.Free;
end.
