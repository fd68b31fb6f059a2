{ Scanning memory. }

function CMemcmp(Left, Right: Pointer; Count: SizeUInt): LongInt; cdecl; external name 'memcmp';
function CMemchr(Start: Pointer; Value: LongInt; Count: SizeUInt): Pointer; cdecl; external name 'memchr';
function CStrlen(Start: PChar): SizeUInt; cdecl; external name 'strlen';

function PlatformCompare(Left, Right: Pointer; Count: SizeInt): LongInt; inline;
begin
  Result := CMemcmp(Left, Right, Count);
end;

{ A negative Count sets no bound. }
function PlatformFindByte(Start: Pointer; Count: SizeInt; Value: Byte): Pointer; inline;
begin
  Result := CMemchr(Start, Value, Count);
end;

function PlatformTextLength(Start: PChar): SizeInt; inline;
begin
  Result := CStrlen(Start);
end;
