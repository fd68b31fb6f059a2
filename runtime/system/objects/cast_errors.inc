{ Each thread notes the two sides of a failed "as", for EInvalidCast's message.
  Instance is nil if the source is an interface with no instance behind it. }

threadvar
  FailedCast: record
    IsNoted: Boolean;
    Source: TClass;
    { The name of a class or of a CORBA interface, or a GUID. }
    Goal: ShortString;
  end;

procedure NoteFailedCast(Instance: TObject; const Goal: ShortString);
begin
  FailedCast.IsNoted := True;
  FailedCast.Source := nil;
  if Instance <> nil then
    FailedCast.Source := PClass(Instance)^;
  FailedCast.Goal := Goal;
end;

procedure NoteFailedCast(Instance: TObject; Goal: TClass); noinline;
begin
  if Goal = nil then
    NoteFailedCast(Instance, '')
  else
    NoteFailedCast(Instance, Goal.ClassName);
end;

class procedure TObject.GetLastCastErrorInfo(out aFrom, aTo: ShortString);
begin
  aFrom := '';
  aTo := '';
  if not FailedCast.IsNoted then
    Exit;
  FailedCast.IsNoted := False;
  aTo := FailedCast.Goal;
  if FailedCast.Source = nil then
    aFrom := 'External interface'
  else
    aFrom := FailedCast.Source.ClassName;
end;
