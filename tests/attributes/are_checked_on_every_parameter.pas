{$mode delphi}
type
  SizeAttribute = class(TCustomAttribute)
    constructor Create(Size: Integer);
  end;
  TPlain = procedure([Size(1)] A: Byte; [Lost] B: Byte); { error: unknown identifier `Lost` }
  TClosure = reference to procedure([Size] A: Byte); { error: wrong number of arguments }
  TTable = class
    function Get(Index: Integer): Byte; virtual; abstract;
    property Items[[Gone] Index: Integer]: Byte read Get; { error: unknown identifier `Gone` }
    [Absent] procedure Put<T>(const Value: T); { error: unknown identifier `Absent` }
  end;

constructor SizeAttribute.Create(Size: Integer);
begin
end;

procedure TTable.Put<T>(const Value: T);
begin
end;

procedure Fine<T>([Size(SizeOf(T))] Value: T);
begin
end;

procedure Unused<T>([Missing] Value: T); { error: unknown identifier `Missing` }
begin
end;

begin
  Fine(1);
  var Good := procedure([Size(2)] A: Byte) begin end;
  var Bad := procedure([TObject] A: Byte) begin end; { error: a descendant of `TCustomAttribute` }
end.
