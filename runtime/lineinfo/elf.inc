{ The file of the program, or of one of its libraries: its sections and its symbols. }

const
  O_RDONLY = 0;
  SEEK_END = 2;
  PROT_READ = 1;
  MAP_PRIVATE = 2;
  MAP_FAILED = Pointer(-1);
  STT_FUNC = 2;
  RTLD_DL_LINKMAP = 2;

type
  PElfHeader = ^TElfHeader;
  TElfHeader = record
    Identity: array[0..15] of Byte;
    Kind, Machine: Word;
    Version: LongWord;
    Entry, SegmentsOffset, SectionsOffset: PtrUInt;
    Flags: LongWord;
    HeaderSize, SegmentSize, SegmentCount, SectionSize, SectionCount, NamesIndex: Word;
  end;

  PElfSection = ^TElfSection;
  TElfSection = record
    Name, Kind: LongWord;
    Flags, Address, Offset, Size: PtrUInt;
    Link, Info: LongWord;
    Alignment, EntrySize: PtrUInt;
  end;

  PElfSymbol = ^TElfSymbol;
  TElfSymbol = record
    Name: LongWord;
{$ifndef CPU64}
    Address, Size: PtrUInt;
{$endif}
    Info, Other: Byte;
    Section: Word;
{$ifdef CPU64}
    Address, Size: PtrUInt;
{$endif}
  end;

  { The loader's record of a module. The program's has an empty name. }
  PModule = ^TModule;
  TModule = record
    { How far the module lies from the addresses in its file. }
    Bias: PtrUInt;
    Name: PChar;
  end;

function LibcDladdr(Address: PtrUInt; Facts: Pointer; out Module: PModule; Wanted: LongInt): LongInt; cdecl;
  external 'c' name 'dladdr1';
function LibcOpen(Path: PChar; Flags: LongInt): LongInt; cdecl; varargs; external 'c' name 'open';
function LibcClose(Handle: LongInt): LongInt; cdecl; external 'c' name 'close';
function LibcLseek(Handle: LongInt; Offset: SizeInt; Origin: LongInt): SizeInt; cdecl; external 'c' name 'lseek';
function LibcMmap(Start: Pointer; Size: SizeUInt; Protection, Flags, Handle: LongInt; Offset: SizeInt): Pointer; cdecl; external 'c' name 'mmap';
function LibcMunmap(Start: Pointer; Size: SizeUInt): LongInt; cdecl; external 'c' name 'munmap';

var
  ImageModule: PModule;

procedure UnmapModule;
begin
  if Image <> nil then
    LibcMunmap(Image, ImageSize);
  Image := nil;
end;

{ If this fails, the file that was mapped before stays. }
function MapFile(Path: PChar): Boolean;
var
  Handle: LongInt;
  Size: SizeInt;
  Mapped: Pointer;
begin
  Handle := LibcOpen(Path, O_RDONLY);
  if Handle < 0 then
    Exit(False);
  Size := LibcLseek(Handle, 0, SEEK_END);
  Mapped := LibcMmap(nil, Size, PROT_READ, MAP_PRIVATE, Handle, 0);
  LibcClose(Handle);
  Result := Mapped <> MAP_FAILED;
  if Result then
  begin
    UnmapModule;
    Image := Mapped;
    ImageSize := Size;
  end;
end;

{ Empty if there is no such section. }
function SectionNamed(const Name: ShortString): TBytes;
var
  Header: PElfHeader;
  Sections: PElfSection;
  Index: SizeInt;
begin
  Header := PElfHeader(Image);
  Sections := PElfSection(Image + Header^.SectionsOffset);
  Result := Default(TBytes);
  for Index := 0 to SizeInt(Header^.SectionCount) - 1 do
    if StrPas(PChar(Image + Sections[Header^.NamesIndex].Offset + Sections[Index].Name)) = Name then
    begin
      Result.Start := Image + Sections[Index].Offset;
      Result.Stop := Result.Start + Sections[Index].Size;
    end;
end;

{ Goes on to the debug file that -Xg has put beside the module, unless that is of another build. }
procedure FollowDebugLink(Path: PChar);
var
  Link: TBytes;
  Checksum: LongWord;
  Folder: SizeInt;
  Beside: ShortString;
begin
  Link := SectionNamed('.gnu_debuglink');
  if Link.Start = nil then
    Exit;
  Checksum := PLongWord(Link.Stop)[-1];
  Beside := StrPas(Path);
  Folder := Length(Beside);
  while (Folder > 0) and (Beside[Folder] <> '/') do
    Dec(Folder);
  Beside := Copy(Copy(Beside, 1, Folder) + StrPas(PChar(Link.Start)), 1, High(Beside) - 1) + #0;
  if MapFile(@Beside[1]) and (ImageChecksum <> Checksum) and not MapFile(Path) then
    UnmapModule;
end;

{ Maps the file that holds an address. A library's is mapped anew, as another may have taken its place. }
function MapModuleAt(Address: PtrUInt): Boolean;
const
  { The loader knows nothing of a static program. }
  StaticProgram: TModule = (Bias: 0; Name: '');
var
  Facts: array[0..3] of Pointer;
  Module: PModule;
  OwnPath: ShortString;
  Path: PChar;
begin
  if LibcDladdr(Address, @Facts, Module, RTLD_DL_LINKMAP) = 0 then
    Module := @StaticProgram;
  if (Image <> nil) and (Module = ImageModule) and (Module^.Name^ = #0) then
    Exit(True);
  UnmapModule;
  ImageModule := Module;
  ImageBias := Module^.Bias;
  ImageIsProgram := Module^.Name^ = #0;
  OwnPath := Copy(System.ParamStr(0), 1, High(OwnPath) - 1) + #0;
  Path := Module^.Name;
  if Path^ = #0 then
    Path := @OwnPath[1];
  { The kernel's link names the loader if that was run as a command, but outlives the file. }
  if MapFile(Path) or (Module^.Name^ = #0) and MapFile('/proc/self/exe') then
    FollowDebugLink(Path);
  Result := Image <> nil;
end;

{ Empty in a stripped file. }
function RoutineAt(Address: PtrUInt): ShortString;
var
  Symbols: TBytes;
  Symbol: PElfSymbol;
begin
  Symbols := SectionNamed('.symtab');
  Symbol := PElfSymbol(Symbols.Start);
  while PByte(Symbol) < Symbols.Stop do
  begin
    if (Symbol^.Info and $F = STT_FUNC) and (PtrUInt(Address - Symbol^.Address) < Symbol^.Size) then
      Exit(StrPas(PChar(SectionNamed('.strtab').Start + Symbol^.Name)));
    Inc(Symbol);
  end;
  Result := '';
end;
