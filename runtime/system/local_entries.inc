{ Turbo Pascal's iterators, such as TCollection.ForEach, get a nested routine as a bare pointer
  and call it with what they take for its frame. These entries stand in for the routine, and
  use the frame that it was passed with. }

threadvar
  PassedLocal: TMethod;

function CallLocal(Ignored: Pointer): Pointer;
type
  TLocal = function(Frame: Pointer): Pointer;
var
  Routine: TMethod;
begin
  Routine := PassedLocal;
  Result := TLocal(Routine.Code)(Routine.Data);
  { The routine may have passed another. }
  PassedLocal := Routine;
end;

function CallLocalOn(Ignored, Item: Pointer): Pointer;
type
  TLocal = function(Item, Frame: Pointer): Pointer;
var
  Routine: TMethod;
begin
  Routine := PassedLocal;
  Result := TLocal(Routine.Code)(Item, Routine.Data);
  PassedLocal := Routine;
end;

function LocalEntry(const Routine: TMethod; TakesItem: Boolean): CodePointer; compilerproc;
begin
  PassedLocal := Routine;
  if TakesItem then
    Result := @CallLocalOn
  else
    Result := @CallLocal;
end;
