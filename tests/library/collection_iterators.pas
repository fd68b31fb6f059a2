uses
  Objects;
var
  Words: TStringCollection;

procedure Count(Depth: Integer);
var
  Letters: Integer;

  procedure Add(Item: PString);
  begin
    Inc(Letters, Length(Item^) * Depth);
    if Depth > 1 then
      Count(Depth - 1);
  end;

  function IsLong(Item: PString): Boolean;
  begin
    IsLong := Length(Item^) > Depth;
  end;

begin
  Letters := 0;
  Words.ForEach(@Add);
  WriteLn(Letters, ' ', PString(Words.FirstThat(@IsLong))^);
end;

begin
  Words.Init(2, 2);
  Words.Insert(NewStr('ab'));
  Words.Insert(NewStr('cde'));
  Count(2);
end.
