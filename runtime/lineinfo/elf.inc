{ The running program's own file: its sections and its symbols. }

const
  O_RDONLY = 0;
  SEEK_END = 2;
  PROT_READ = 1;
  MAP_PRIVATE = 2;
  MAP_FAILED = Pointer(-1);
  STT_FUNC = 2;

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

function LibcOpen(Path: PChar; Flags: LongInt): LongInt; cdecl; varargs; external 'c' name 'open';
function LibcClose(Handle: LongInt): LongInt; cdecl; external 'c' name 'close';
function LibcLseek(Handle: LongInt; Offset: SizeInt; Origin: LongInt): SizeInt; cdecl; external 'c' name 'lseek';
function LibcMmap(Start: Pointer; Size: SizeUInt; Protection, Flags, Handle: LongInt; Offset: SizeInt): Pointer; cdecl; external 'c' name 'mmap';
function LibcMunmap(Start: Pointer; Size: SizeUInt): LongInt; cdecl; external 'c' name 'munmap';

var
  Image: PByte;
  ImageSize: SizeInt;

function MapProgram: Boolean;
var
  Path: ShortString;
  Handle: LongInt;
  Mapped: Pointer;
begin
  if Image <> nil then
    Exit(True);
  { The kernel's link names the loader if that was run as a command, but outlives the file. }
  Path := Copy(System.ParamStr(0), 1, High(Path) - 1) + #0;
  Handle := LibcOpen(@Path[1], O_RDONLY);
  if Handle < 0 then
    Handle := LibcOpen('/proc/self/exe', O_RDONLY);
  if Handle < 0 then
    Exit(False);
  ImageSize := LibcLseek(Handle, 0, SEEK_END);
  Mapped := LibcMmap(nil, ImageSize, PROT_READ, MAP_PRIVATE, Handle, 0);
  LibcClose(Handle);
  Result := Mapped <> MAP_FAILED;
  if Result then
    Image := Mapped;
end;

procedure UnmapProgram;
begin
  if Image <> nil then
    LibcMunmap(Image, ImageSize);
  Image := nil;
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

{ Empty outside the program's own code, and in a stripped program. }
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
