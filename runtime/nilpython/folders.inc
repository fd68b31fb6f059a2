{ Folders, the environment and local time. Hosted targets ask the C library, and a bare machine has none of them. }

{$ifndef EMBEDDED}
const
  CLibrary = {$ifdef WINDOWS} 'ucrtbase' {$else} 'c' {$endif};

function CErrno: PLongInt; cdecl; external CLibrary name {$ifdef WINDOWS} '_errno' {$else} '__errno_location' {$endif};
function CErrorText(Number: LongInt): PChar; cdecl; external CLibrary name 'strerror';

function ErrnoUnless(Succeeded: Boolean): Int64;
begin
  Result := 0;
  if not Succeeded then
    Result := CErrno^;
end;

function TextOfC(Source: PChar): string;
begin
  Result := TextOf(Source, Length(Source));
end;

function ErrorText(Number: Int64): string;
begin
  Result := TextOfC(CErrorText(Number));
end;
{$endif}

{$if defined(UNIX)}
  {$I folders_linux.inc}
{$elseif defined(WINDOWS)}
  {$I folders_windows.inc}
{$else}
  {$I folders_bare.inc}
{$endif}
