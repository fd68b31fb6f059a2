{ Delphi's operators: each record is initialised once and finalised once, and every copy is assigned. }
program custom_managed_records;
{$mode delphi}

type
  TCell = record
    Value: PInteger;
    constructor Create(Initial: Integer);
    class operator Initialize(out Dest: TCell);
    class operator Finalize(var Dest: TCell);
    class operator Assign(var Dest: TCell; const [ref] Source: TCell);
  end;

  TOuter = record
    Name: string;
    Cell: TCell;
  end;

  TGuard = record
    Number: Integer;
    class operator Initialize;
    class operator Finalize;
  end;

var
  Alive, Copies, Guards: Integer;

constructor TCell.Create(Initial: Integer); begin Value^ := Initial; end;
class operator TCell.Initialize(out Dest: TCell); begin New(Dest.Value); Dest.Value^ := 0; Inc(Alive); end;
class operator TCell.Finalize(var Dest: TCell); begin Dispose(Dest.Value); Dec(Alive); end;
class operator TCell.Assign(var Dest: TCell; const [ref] Source: TCell); begin Dest.Value^ := Source.Value^; Inc(Copies); end;
class operator TGuard.Initialize; begin Inc(Guards); Number := Guards; Write('+', Number); end;
class operator TGuard.Finalize; begin Write('-', Self.Number); end;

procedure Report(const When: string; Value: Integer);
begin
  WriteLn(When, ': ', Value, ', alive ', Alive, ', copies ', Copies);
  Copies := 0;
end;

function Made(Value: Integer): TCell;
begin
  Result.Value^ := Value;
end;

procedure Changes(Outer: TOuter);
begin
  Inc(Outer.Cell.Value^);
  Report('by value', Outer.Cell.Value^);
end;

procedure Fails;
begin
  if Made(1).Value^ = 1 then
    raise TObject.Create;
end;

procedure Main;
begin
  Report('at first', 0);
  var Cell := TCell.Create(5);
  Report('constructed in place', Cell.Value^);
  Cell := Made(6);
  Report('a result', Cell.Value^);
  Cell := TCell.Create(7);
  Made(0);
  Report('temporaries', Cell.Value^);
  var Outer: TOuter;
  Outer.Cell := Cell;
  Changes(Outer);
  Report('the original', Outer.Cell.Value^);
  var Cells: TArray<TCell>;
  SetLength(Cells, 2);
  var Others := Copy(Cells);
  Others[0].Value^ := 9;
  Report('arrays', Cells[0].Value^);
  Cell := Default(TCell);
  Report('default', Cell.Value^);
  try
    Fails;
  except
    Report('after a raise', 0);
  end;
end;

procedure Order;
var
  First, Second: TGuard;
begin
  var Third, Fourth: TGuard;
end;

begin
  Main;
  Report('at last', 0);
  Order;
  WriteLn;
end.
