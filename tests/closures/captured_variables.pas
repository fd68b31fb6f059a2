{ Closures share the variables that they capture, with each other and with their routine. }
program captured_variables;
{$mode delphi}

type
  TReading = reference to function: Integer;
  TProc = reference to procedure;
  TBig = record
    A, B, C, D: Int64;
  end;
  TPair = record
    Left, Right: Integer;
    procedure Bump;
  end;
  TCounter = class
    Count: Integer;
    constructor Create;
    destructor Destroy; override;
  end;

procedure Run(const Action: TProc);
begin
  Action();
end;

procedure Share(out Reading: TReading; out Step: TProc);
var
  Total: Integer;

  procedure Double;
  begin
    Total := Total * 2;
  end;

begin
  Reading := function: Integer begin Result := Total; end;
  Step := procedure begin Inc(Total); end;
  Total := 20;
  Double;
end;

function OfParameters(Big: TBig; const Lent: TBig; const Name: ShortString; Text: string): TProc;
begin
  Result := procedure begin WriteLn(Big.D, ' ', Lent.D, ' ', Name, ' ', Text); end;
  Text := Text + '!';
end;

function ThreeDeep(A: Integer): TReading;
var
  Inner: TReading;

  procedure Middle(B: Integer);
  begin
    Run(
      procedure
      var
        C: Integer;
      begin
        C := 3;
        Inner := function: Integer begin Result := A + B + C; end;
      end);
  end;

begin
  Middle(20);
  Result := Inner;
  Inner := nil;
end;

function EachRound: TArray<TReading>;
begin
  Result := nil;
  var Base := 100;
  for var I := 1 to 3 do
  begin
    var Own := I * I;
    Result := Result + [function: Integer begin Result := Base + Own; end];
  end;
end;

function Recursive(Factor: Integer): TReading;

  function Next: Integer;
  begin
    Dec(Factor);
    if Factor = 0 then Result := 1 else Result := (Factor + 1) * Next();
  end;

begin
  Result := Next;
end;

procedure TPair.Bump;
begin
  Run(procedure begin Inc(Left); Inc(Self.Right, 2); end);
end;

constructor TCounter.Create;
begin
  Run(procedure begin Count := 7; end);
end;

destructor TCounter.Destroy;
begin
  Run(procedure begin WriteLn(ClassName, ' ', Count); end);
  inherited;
end;

procedure InHandler;
begin
  try
    raise TCounter.Create;
  except
    on E: TCounter do
      with E do
        Run(procedure begin Inc(Count, E.Count); end);
  end;
end;

var
  Reading, Other: TReading;
  Step, Unused: TProc;
  Big: TBig = (A: 1; B: 2; C: 3; D: 4);
  Pair: TPair;
begin
  Share(Reading, Step);
  Share(Other, Unused);
  Step;
  WriteLn(Reading(), ' ', Other());
  Step := OfParameters(Big, Big, 'short', 'long');
  Big.D := 0;
  Step;
  WriteLn(ThreeDeep(100)());
  for Reading in EachRound do
    Write(Reading() + 0, ' ');
  WriteLn(Recursive(5)());
  Pair.Bump;
  WriteLn(Pair.Left, ' ', Pair.Right);
  InHandler;
end.
