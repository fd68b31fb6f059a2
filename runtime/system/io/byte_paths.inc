{ The names of files on a platform that takes them as bytes. }

type
  TPlatformPath = RawByteString;
  PPathChar = PChar;

function PlatformPath(const Name: UnicodeString): TPlatformPath; inline;
begin
  Result := ToSingleByteFileSystemEncodedFileName(Name);
end;

function PlatformPath(const Name: RawByteString): TPlatformPath; inline;
begin
  Result := ToSingleByteFileSystemEncodedFileName(Name);
end;

const
  PlatformScratchFolder = '/tmp/';
