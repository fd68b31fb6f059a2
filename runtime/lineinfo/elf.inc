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

  TBytes = record
    Start, Stop: PByte;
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
  Image: PByte;
  ImageSize: SizeInt;
  ImageModule: PModule;

procedure UnmapModule;
begin
  if Image <> nil then
    LibcMunmap(Image, ImageSize);
  Image := nil;
end;

function OpenModule(Module: PModule): LongInt;
var
  Path: ShortString;
begin
  if Module^.Name^ <> #0 then
    Exit(LibcOpen(Module^.Name, O_RDONLY));
  { The kernel's link names the loader if that was run as a command, but outlives the file. }
  Path := Copy(System.ParamStr(0), 1, High(Path) - 1) + #0;
  Result := LibcOpen(@Path[1], O_RDONLY);
  if Result < 0 then
    Result := LibcOpen('/proc/self/exe', O_RDONLY);
end;

{ Maps the file that holds an address. A library's is mapped anew, as another may have taken its place. }
function MapModuleAt(Address: PtrUInt): Boolean;
var
  Facts: array[0..3] of Pointer;
  Module: PModule;
  Handle: LongInt;
  Mapped: Pointer;
begin
  if LibcDladdr(Address, @Facts, Module, RTLD_DL_LINKMAP) = 0 then
    Exit(False);
  if (Image <> nil) and (Module = ImageModule) and (Module^.Name^ = #0) then
    Exit(True);
  UnmapModule;
  ImageModule := Module;
  Handle := OpenModule(Module);
  if Handle < 0 then
    Exit(False);
  ImageSize := LibcLseek(Handle, 0, SEEK_END);
  Mapped := LibcMmap(nil, ImageSize, PROT_READ, MAP_PRIVATE, Handle, 0);
  LibcClose(Handle);
  Result := Mapped <> MAP_FAILED;
  if Result then
    Image := Mapped;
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
