{ A bare chip has a console and no file system. Every routine reports a failure
  through InOutRes. }

{$I console.inc}

function PlatformIsTerminal(Handle: THandle): Boolean; inline;
begin
  Result := True;
end;

procedure PlatformClose(Handle: THandle); inline;
begin
end;

function PlatformOpen(Path: PChar; Action: TOpenAction; out Handle: THandle): Boolean;
begin
  Handle := UnusedHandle;
  InOutRes := FileNotFoundError;
  Result := False;
end;

function PlatformSeek(Handle: THandle; Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  InOutRes := AccessDeniedError;
  Result := -1;
end;

procedure PlatformTruncate(Handle: THandle; Size: Int64);
begin
  InOutRes := AccessDeniedError;
end;

procedure PlatformErase(Path: PChar);
begin
  InOutRes := FileNotFoundError;
end;

function PlatformRename(OldPath, NewPath: PChar): Boolean;
begin
  InOutRes := FileNotFoundError;
  Result := False;
end;

procedure PlatformMakeDirectory(Path: PChar);
begin
  InOutRes := AccessDeniedError;
end;

procedure PlatformRemoveDirectory(Path: PChar);
begin
  InOutRes := PathNotFoundError;
end;

procedure PlatformChangeDirectory(Path: PChar);
begin
  InOutRes := PathNotFoundError;
end;

function PlatformCurrentDirectory(Drive: Byte): RawByteString;
begin
  Result := '';
end;
