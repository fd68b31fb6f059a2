{$mode objfpc}{$H+}
type
  PEntry = ^TEntry;
  TEntry = record
    Name: string;
    Flags: set of 0..7;
  end;

  PShape = ^TShape;
  TShape = object
    Sides: Integer;
    constructor Init(Count: Integer);
    destructor Done; virtual;
  end;

constructor TShape.Init(Count: Integer);
begin
  if Count < 3 then
    Fail;
  Sides := Count;
end;

destructor TShape.Done;
begin
  WriteLn('done with ', Sides);
end;

var
  Entry: PEntry;
  Shape: PShape;
begin
  New(Entry);
  Entry^ := Default(TEntry);
  Entry^.Name := Entry^.Name + 'name';
  Include(Entry^.Flags, 3);
  Include(Entry^.Flags, 4);
  Exclude(Entry^.Flags, 3);
  WriteLn(Entry^.Name, 3 in Entry^.Flags, 4 in Entry^.Flags);
  Finalize(Entry^);
  WriteLn(Length(Entry^.Name));
  Dispose(Entry);
  New(Shape, Init(4));
  WriteLn(TypeOf(Shape^) = TypeOf(TShape), SizeOf(Shape^) = SizeOf(TShape));
  Dispose(Shape, Done);
  Shape := New(PShape, Init(2));
  WriteLn(Assigned(Shape));
end.
