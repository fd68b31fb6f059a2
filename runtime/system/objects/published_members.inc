{ Finding published methods and fields by name. Each class lists only its own. }

{$push}
{$ifndef FPC_REQUIRES_PROPER_ALIGNMENT}{$packrecords 1}{$endif}
type
  PPublishedMethod = ^TPublishedMethod;
  TPublishedMethod = {$ifdef VER3_2} packed {$endif} record
    Name: PShortString;
    Code: CodePointer;
  end;

  PPublishedMethods = ^TPublishedMethods;
  TPublishedMethods = {$ifdef VER3_2} packed {$endif} record
    Count: LongWord;
    First: TPublishedMethod;
  end;

  { It ends where its name does. }
  PPublishedField = ^TPublishedField;
  TPublishedField = record
    Offset: PtrUInt;
    ClassIndex: Word;
    Name: ShortString;
  end;

  PPublishedFields = ^TPublishedFields;
  TPublishedFields = record
    Count: Word;
    Classes: Pointer;
    First: TPublishedField;
  end;
{$pop}

{ The nearest method that has the name or, if that is nil, the code. }
function FindMethodEntry(Vmt: PVmt; Name: PShortString; Code: CodePointer): PPublishedMethod;
var
  Table: PPublishedMethods;
  Index: SizeInt;
begin
  while Vmt <> nil do
  begin
    Table := Vmt^.vMethodTable;
    if Table <> nil then
      for Index := 0 to SizeInt(Table^.Count) - 1 do
      begin
        Result := PPublishedMethod(@Table^.First) + Index;
        if (Name = nil) and (Result^.Code = Code) or (Name <> nil) and SameIdentifier(Result^.Name^, Name^) then
          Exit;
      end;
    Vmt := Vmt^.vParent;
  end;
  Result := nil;
end;

class function TObject.MethodAddress(const Name: ShortString): CodePointer;
var
  Method: PPublishedMethod;
begin
  Method := FindMethodEntry(PVmt(Self), @Name, nil);
  if Method = nil then
    Exit(nil);
  Result := Method^.Code;
end;

class function TObject.MethodName(Address: CodePointer): ShortString;
var
  Method: PPublishedMethod;
begin
  Method := FindMethodEntry(PVmt(Self), nil, Address);
  if Method = nil then
    Exit('');
  Result := Method^.Name^;
end;

function FindFieldEntry(Table: PPublishedFields; const Name: ShortString): PPublishedField;
var
  Index: SizeInt;
begin
  if Table = nil then
    Exit(nil);
  Result := @Table^.First;
  for Index := 1 to Table^.Count do
  begin
    if SameIdentifier(Result^.Name, Name) then
      Exit;
    Result := Pointer(@Result^.Name) + 1 + Length(Result^.Name);
{$ifdef FPC_REQUIRES_PROPER_ALIGNMENT}
    Result := Align(Result, SizeOf(Pointer));
{$endif}
  end;
  Result := nil;
end;

function TObject.FieldAddress(const Name: ShortString): Pointer;
var
  Vmt: PVmt;
  Field: PPublishedField;
begin
  Vmt := VmtOf(Self);
  while Vmt <> nil do
  begin
    Field := FindFieldEntry(Vmt^.vFieldTable, Name);
    if Field <> nil then
      Exit(Pointer(Self) + Field^.Offset);
    Vmt := Vmt^.vParent;
  end;
  Result := nil;
end;
