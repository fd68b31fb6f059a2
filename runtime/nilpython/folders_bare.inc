{ A bare machine has no folders and no environment, and keeps universal time. }

const
  ErrnoNotImplemented = 38;

function ErrorText(Number: Int64): string;
begin
  Result := 'Function not implemented';
end;

function MakeFolder(const Path: string; Permissions: Int64): Int64;
begin
  Result := ErrnoNotImplemented;
end;

function RemoveFolder(const Path: string): Int64;
begin
  Result := ErrnoNotImplemented;
end;

function EnterFolder(const Path: string): Int64;
begin
  Result := ErrnoNotImplemented;
end;

function TouchEntry(const Path: string): Int64;
begin
  Result := ErrnoNotImplemented;
end;

function RemoveEntry(const Path: string): Int64;
begin
  Result := ErrnoNotImplemented;
end;

function RenameEntry(const Old, New: string; Replaces: Boolean): Int64;
begin
  Result := ErrnoNotImplemented;
end;

function CurrentFolder: string;
begin
  Result := '';
  PendingStatus := ErrnoNotImplemented;
end;

function ListFolder(const Path: string): string;
begin
  Result := '';
  PendingStatus := ErrnoNotImplemented;
end;

function LinkTarget(const Path: string): string;
begin
  Result := '';
  PendingStatus := ErrnoNotImplemented;
end;

function InspectEntry(const Path: string; Fact: TEntryFact): Int64;
begin
  Result := 0;
  PendingStatus := ErrnoNotImplemented;
end;

function HasVariable(const Name: string): Boolean;
begin
  Result := False;
end;

function VariableText(const Name: string): string;
begin
  Result := '';
end;

function ZoneOffset(Time: Int64): Int64;
begin
  Result := 0;
end;

function ZoneName(Time: Int64): string;
begin
  Result := 'UTC';
end;
