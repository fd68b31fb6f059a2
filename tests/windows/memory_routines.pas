{ %TARGET=win64 }
{ Move, FillChar, CompareByte and IndexByte agree with plain loops at every size and alignment, and
  read nothing beyond a page that they may read. }
{$mode objfpc}
uses Windows;

const
  PageSize = 4096;
  Span = 256;
var
  Page: PByte;
  Model: array[0..Span - 1] of Byte;
  Cases: LongInt;

procedure Expect(Holds: Boolean; const What: string; A, B, Count: LongInt);
begin
  Inc(Cases);
  if Holds then
    Exit;
  WriteLn(What, ' ', A, ' ', B, ' ', Count);
  Halt(1);
end;

procedure Number;
var
  I: LongInt;
begin
  for I := 0 to Span - 1 do
  begin
    Page[I] := I;
    Model[I] := I;
  end;
end;

function IsModel: Boolean;
var
  I: LongInt;
begin
  Result := True;
  for I := 0 to Span - 1 do
    Result := Result and (Page[I] = Model[I]);
end;

procedure TryWriting(Source, Dest, Count: LongInt);
var
  I: LongInt;
begin
  Number;
  for I := 0 to Count - 1 do
    Model[Dest + I] := Source + I;
  Move(Page[Source], Page[Dest], Count);
  Expect(IsModel, 'Move', Source, Dest, Count);
  for I := 0 to Count - 1 do
    Model[Dest + I] := 200 + Source;
  FillChar(Page[Dest], Count, 200 + Source);
  Expect(IsModel, 'FillChar', Source, Dest, Count);
end;

{ The bytes end Gap before the page does, and a zero lies at Place. }
procedure TryReading(Gap, Count, Place: LongInt);
var
  Start: PByte;
  Found: LongInt;
begin
  Start := Page + PageSize - Gap - Count;
  FillChar(Page^, PageSize, 7);
  Start[-1] := 0;
  Found := -1;
  if Place < Count + Gap then
    Start[Place] := 0;
  if Place < Count then
    Found := Place;
  Expect(IndexByte(Start^, Count, 0) = Found, 'IndexByte', Gap, Place, Count);
  Expect((CompareByte(Start^, Page^, Count) < 0) = (Found >= 0), 'CompareByte', Gap, Place, Count);
  Expect((CompareByte(Page^, Start^, Count) = 0) = (Found < 0), 'CompareByte', Gap, Place, Count);
  if Found < 0 then
    Exit;
  Expect(StrLen(PChar(Start)) = Found, 'StrLen', Gap, Place, Count);
  Expect(CompareByte(Page^, Start^, 1000) > 0, 'CompareByte past the end', Gap, Place, Count);
end;

var
  A, B, Count: LongInt;
begin
  Page := PByte(VirtualAlloc(nil, 3 * PageSize, MEM_RESERVE, PAGE_NOACCESS)) + PageSize;
  VirtualAlloc(Page, PageSize, MEM_COMMIT, PAGE_READWRITE);
  for Count := 0 to 150 do
    for A := 0 to 7 do
      for B := 0 to 36 do
        TryWriting(5 * A, B, Count);
  for Count := 0 to 50 do
    for A := 0 to 17 do
      for B := 0 to Count do
        TryReading(A, Count, B);
  WriteLn(Cases, ' cases');
end.
