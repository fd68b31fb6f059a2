{ Enumerations as text. The compiler passes a type's members as one constant string of
  TEnumerationMember entries, each as long as its name needs. }

type
  PEnumerationMember = ^TEnumerationMember;
  TEnumerationMember = packed record
    Ordinal: LongInt;
    Name: ShortString;
  end;

function MemberAt(const Members: RawByteString; Offset: SizeInt): PEnumerationMember; inline;
begin
  Result := PEnumerationMember(PChar(Pointer(Members)) + Offset);
end;

function MemberSize(Member: PEnumerationMember): SizeInt; inline;
begin
  Result := SizeOf(LongInt) + 1 + Length(Member^.Name);
end;

function FindMember(const Members: RawByteString; Ordinal: LongInt): PEnumerationMember;
var
  Offset: SizeInt;
begin
  Offset := 0;
  while Offset < Length(Members) do
  begin
    Result := MemberAt(Members, Offset);
    if Result^.Ordinal = Ordinal then
      Exit;
    Inc(Offset, MemberSize(Result));
  end;
  Result := nil;
end;

const
  InvalidEnumerationError = 107;

{ Unlike numbers, names are padded on the right. }
function StrEnumeration(Ordinal: LongInt; Width: SizeInt;
  const Members: RawByteString): ShortString; compilerproc;
var
  Member: PEnumerationMember;
begin
  Result := '';
  Member := FindMember(Members, Ordinal);
  if Member = nil then
    FailWithCode(InvalidEnumerationError)
  else
    Result := Member^.Name;
  while (Length(Result) < Width) and (Length(Result) < High(Result)) do
    Result := Result + ' ';
end;

{ How many leading characters of Name stand at Start in Source, in either case. }
function MatchingLength(const Name, Source: ShortString; Start: SizeInt): SizeInt;
begin
  Result := 0;
  while (Result < Length(Name)) and
    (UpCase(Name[Result + 1]) = UpCase(CharAt(Source, Start + Result))) do
    Inc(Result);
end;

function ValEnumeration(const Source: ShortString; const Members: RawByteString;
  out Code: SizeInt): LongInt; compilerproc;
var
  Member: PEnumerationMember;
  Start, Offset, Stop: SizeInt;
begin
  Start := FirstNonSpace(Source);
  Code := Start;
  Offset := 0;
  while Offset < Length(Members) do
  begin
    Member := MemberAt(Members, Offset);
    Stop := Start + MatchingLength(Member^.Name, Source, Start);
    if (Stop > Length(Source)) and (Stop - Start = Length(Member^.Name)) then
    begin
      Code := 0;
      Exit(Member^.Ordinal);
    end;
    if Stop > Code then
      Code := Stop;
    Inc(Offset, MemberSize(Member));
  end;
  Result := 0;
end;
