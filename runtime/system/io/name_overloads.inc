{ The overloads that differ only in how a name is spelled or which kind of file has it. }

procedure Assign(out F: Text; const Name: ShortString);
begin
  AssignText(TextRec(F), UnicodeString(Name));
end;

procedure Assign(out F: Text; const Name: RawByteString);
begin
  AssignText(TextRec(F), UnicodeString(Name));
end;

procedure Assign(out F: Text; const Name: UnicodeString);
begin
  AssignText(TextRec(F), Name);
end;

procedure Assign(out F: Text; const Name: PAnsiChar);
begin
  AssignText(TextRec(F), UnicodeString(Name));
end;

procedure Assign(out F: Text; const Name: AnsiChar);
begin
  AssignText(TextRec(F), UnicodeString(Name));
end;

procedure Assign(out F: file; const Name: ShortString);
begin
  AssignBinary(FileRec(F), UnicodeString(Name));
end;

procedure Assign(out F: file; const Name: RawByteString);
begin
  AssignBinary(FileRec(F), UnicodeString(Name));
end;

procedure Assign(out F: file; const Name: UnicodeString);
begin
  AssignBinary(FileRec(F), Name);
end;

procedure Assign(out F: file; const Name: PAnsiChar);
begin
  AssignBinary(FileRec(F), UnicodeString(Name));
end;

procedure Assign(out F: file; const Name: AnsiChar);
begin
  AssignBinary(FileRec(F), UnicodeString(Name));
end;

procedure Assign(out F: TypedFile; const Name: ShortString);
begin
  AssignBinary(FileRec(F), UnicodeString(Name));
end;

procedure Assign(out F: TypedFile; const Name: RawByteString);
begin
  AssignBinary(FileRec(F), UnicodeString(Name));
end;

procedure Assign(out F: TypedFile; const Name: UnicodeString);
begin
  AssignBinary(FileRec(F), Name);
end;

procedure Assign(out F: TypedFile; const Name: PAnsiChar);
begin
  AssignBinary(FileRec(F), UnicodeString(Name));
end;

procedure Assign(out F: TypedFile; const Name: AnsiChar);
begin
  AssignBinary(FileRec(F), UnicodeString(Name));
end;

procedure Rename(var F: Text; const Name: ShortString);
begin
  RenameFile(TextRec(F).Mode, NamePlace(TextRec(F)), UnicodeString(Name));
end;

procedure Rename(var F: Text; const Name: RawByteString);
begin
  RenameFile(TextRec(F).Mode, NamePlace(TextRec(F)), UnicodeString(Name));
end;

procedure Rename(var F: Text; const Name: UnicodeString);
begin
  RenameFile(TextRec(F).Mode, NamePlace(TextRec(F)), Name);
end;

procedure Rename(var F: Text; const Name: PAnsiChar);
begin
  RenameFile(TextRec(F).Mode, NamePlace(TextRec(F)), UnicodeString(Name));
end;

procedure Rename(var F: Text; const Name: AnsiChar);
begin
  RenameFile(TextRec(F).Mode, NamePlace(TextRec(F)), UnicodeString(Name));
end;

procedure Erase(var F: Text);
begin
  EraseFile(TextRec(F).Mode, NamePlace(TextRec(F)));
end;

procedure Rename(var F: file; const Name: ShortString);
begin
  RenameFile(FileRec(F).Mode, NamePlace(FileRec(F)), UnicodeString(Name));
end;

procedure Rename(var F: file; const Name: RawByteString);
begin
  RenameFile(FileRec(F).Mode, NamePlace(FileRec(F)), UnicodeString(Name));
end;

procedure Rename(var F: file; const Name: UnicodeString);
begin
  RenameFile(FileRec(F).Mode, NamePlace(FileRec(F)), Name);
end;

procedure Rename(var F: file; const Name: PAnsiChar);
begin
  RenameFile(FileRec(F).Mode, NamePlace(FileRec(F)), UnicodeString(Name));
end;

procedure Rename(var F: file; const Name: AnsiChar);
begin
  RenameFile(FileRec(F).Mode, NamePlace(FileRec(F)), UnicodeString(Name));
end;

procedure Erase(var F: file);
begin
  EraseFile(FileRec(F).Mode, NamePlace(FileRec(F)));
end;

procedure ChDir(const Name: ShortString);
begin
  ChDir(RawByteString(Name));
end;

procedure ChDir(const Name: RawByteString);
begin
  if (Name <> '') and (InOutRes = 0) then
    PlatformChangeDirectory(PPathChar(PlatformPath(Name)));
end;

procedure ChDir(const Name: UnicodeString);
begin
  if (Name <> '') and (InOutRes = 0) then
    PlatformChangeDirectory(PPathChar(PlatformPath(Name)));
end;

procedure MkDir(const Name: ShortString);
begin
  MkDir(RawByteString(Name));
end;

procedure MkDir(const Name: RawByteString);
begin
  if (Name <> '') and (InOutRes = 0) then
    PlatformMakeDirectory(PPathChar(PlatformPath(Name)));
end;

procedure MkDir(const Name: UnicodeString);
begin
  if (Name <> '') and (InOutRes = 0) then
    PlatformMakeDirectory(PPathChar(PlatformPath(Name)));
end;

procedure RmDir(const Name: ShortString);
begin
  RmDir(RawByteString(Name));
end;

procedure RmDir(const Name: RawByteString);
begin
  if (Name <> '') and (InOutRes = 0) then
    PlatformRemoveDirectory(PPathChar(PlatformPath(Name)));
end;

procedure RmDir(const Name: UnicodeString);
begin
  if (Name <> '') and (InOutRes = 0) then
    PlatformRemoveDirectory(PPathChar(PlatformPath(Name)));
end;

procedure GetDir(Drive: Byte; var Name: ShortString);
begin
  Name := InCodePage(PlatformCurrentDirectory(Drive), DefaultRTLFileSystemCodePage);
end;

procedure GetDir(Drive: Byte; var Name: RawByteString);
begin
  Name := PlatformCurrentDirectory(Drive);
  SetCodePage(Name, DefaultRTLFileSystemCodePage, True);
end;

procedure GetDir(Drive: Byte; var Name: UnicodeString);
begin
  Name := UnicodeString(PlatformCurrentDirectory(Drive));
end;

{$if FPC_FULLVERSION >= 30301}
function GetFullName(var F: Text): UnicodeString;
begin
  Result := StoredName(NamePlace(TextRec(F)));
end;

function GetFullName(var F: file): UnicodeString;
begin
  Result := StoredName(NamePlace(FileRec(F)));
end;
{$endif}
