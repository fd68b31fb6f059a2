{ The file of the program, or of one of its DLLs: its sections and its symbols. }

type
  PPeHeader = ^TPeHeader;
  TPeHeader = packed record
    Signature: LongWord;
    Machine, SectionCount: Word;
    Time, SymbolsOffset, SymbolCount: LongWord;
    OptionsSize, Flags: Word;
    Options: array[1..24] of Byte;
    Base: PtrUInt;
  end;

  { A longer name is in the table of strings, which follows the symbols. }
  TShortName = array[0..7] of Char;

  PPeSection = ^TPeSection;
  TPeSection = packed record
    Name: TShortName;
    Size, Address, StoredSize, Offset: LongWord;
    Rest: array[1..4] of LongWord;
  end;

  PPeSymbol = ^TPeSymbol;
  TPeSymbol = packed record
    Name: record
      case Boolean of
        False: (Short: TShortName);
        True: (Zero, Offset: LongWord);
    end;
    Offset: LongWord;
    Section: SmallInt;
    Kind: Word;
    Storage, ExtraCount: Byte;
  end;

  TPath = array[0..1023] of WideChar;

function GetModuleHandleW(Name: PWideChar): THandle; stdcall; external KernelDLL;
function GetModuleHandleExW(Flags: DWord; Address: PtrUInt; out Module: THandle): LongBool; stdcall; external KernelDLL;
function GetModuleFileNameW(Module: THandle; out Path: TPath; Room: DWord): DWord; stdcall; external KernelDLL;
function CreateFileW(constref Path: TPath; Access, Sharing: DWord; Security: Pointer; Disposition, Attributes: DWord;
  Template: THandle): THandle; stdcall; external KernelDLL;
function GetFileSizeEx(Handle: THandle; out Size: SizeInt): LongBool; stdcall; external KernelDLL;
function CreateFileMappingW(Handle: THandle; Security: Pointer; Protection, SizeHigh, SizeLow: DWord;
  Name: PWideChar): THandle; stdcall; external KernelDLL;
function MapViewOfFile(Mapping: THandle; Access, OffsetHigh, OffsetLow: DWord; Size: SizeUInt): Pointer; stdcall;
  external KernelDLL;
function UnmapViewOfFile(Start: Pointer): LongBool; stdcall; external KernelDLL;
function CloseHandle(Handle: THandle): LongBool; stdcall; external KernelDLL;
function MultiByteToWideChar(CodePage, Flags: DWord; Source: PByte; Count: LongInt; Dest: PWideChar;
  Room: LongInt): LongInt; stdcall; external KernelDLL;

procedure UnmapModule;
begin
  if Image <> nil then
    UnmapViewOfFile(Image);
  Image := nil;
end;

{ If this fails, the file that was mapped before stays. }
function MapFile(constref Path: TPath): Boolean;
const
  GENERIC_READ = $80000000;
  ShareAll = 7;
  OPEN_EXISTING = 3;
  PAGE_READONLY = 2;
  FILE_MAP_READ = 4;
var
  Handle, Mapping: THandle;
  Size: SizeInt;
  Mapped: Pointer = nil;
begin
  Handle := CreateFileW(Path, GENERIC_READ, ShareAll, nil, OPEN_EXISTING, 0, 0);
  if Handle = UnusedHandle then
    Exit(False);
  GetFileSizeEx(Handle, Size);
  Mapping := CreateFileMappingW(Handle, nil, PAGE_READONLY, 0, 0, nil);
  CloseHandle(Handle);
  if Mapping <> 0 then
  begin
    Mapped := MapViewOfFile(Mapping, FILE_MAP_READ, 0, 0, 0);
    CloseHandle(Mapping);
  end;
  Result := Mapped <> nil;
  if Result then
  begin
    UnmapModule;
    Image := Mapped;
    ImageSize := Size;
  end;
end;

function Header: PPeHeader;
const
  HeaderPlace = $3C;
begin
  Result := PPeHeader(Image + PLongInt(Image + HeaderPlace)^);
end;

function Sections: PPeSection;
begin
  Result := PPeSection(PByte(@Header^.Options) + Header^.OptionsSize);
end;

{ The loader does not read the symbols, so a stripped DLL may claim any. }
function Symbols: TBytes;
begin
  Result.Start := Image + Header^.SymbolsOffset;
  Result.Stop := Result.Start + SizeInt(Header^.SymbolCount) * SizeOf(TPeSymbol);
  if (Result.Start = Image) or (Result.Stop > Image + ImageSize) then
    Result := Default(TBytes);
end;

{ Up to a zero, or to Limit characters. }
function TextAt(Start: PChar; Limit: SizeInt): ShortString;
begin
  Result := '';
  while (Length(Result) < Limit) and (Length(Result) < High(Result)) and (Start[Length(Result)] <> #0) do
    Result := Result + Start[Length(Result)];
end;

function LongName(Offset: LongWord): ShortString;
begin
  Result := '';
  if Symbols.Stop <> nil then
    Result := TextAt(PChar(Symbols.Stop) + Offset, Image + ImageSize - Symbols.Stop - Offset);
end;

{ A long one is given as a slash and an offset. }
function SectionName(constref Section: TPeSection): ShortString;
var
  Offset: LongWord;
  Error: Word;
begin
  Result := TextAt(@Section.Name[0], Length(Section.Name));
  if Section.Name[0] <> '/' then
    Exit;
  Val(Copy(Result, 2, Length(Result)), Offset, Error);
  if Error = 0 then
    Result := LongName(Offset);
end;

{ Empty if there is no such section. }
function SectionNamed(const Name: ShortString): TBytes;
var
  Index: SizeInt;
  Section: PPeSection;
begin
  Result := Default(TBytes);
  for Index := 0 to SizeInt(Header^.SectionCount) - 1 do
  begin
    Section := @Sections[Index];
    if (SectionName(Section^) = Name) and (SizeInt(Section^.Offset) + Section^.Size <= ImageSize) then
    begin
      Result.Start := Image + Section^.Offset;
      Result.Stop := Result.Start + Section^.Size;
    end;
  end;
end;

{ Goes on to the debug file that -Xg has put beside the module, unless that is of another build. }
procedure FollowDebugLink(constref Path: TPath);
var
  Link: TBytes;
  Checksum: LongWord;
  Folder: SizeInt;
  Beside: TPath;
begin
  Link := SectionNamed('.gnu_debuglink');
  if Link.Start = nil then
    Exit;
  Checksum := PLongWord(Link.Stop)[-1];
  Beside := Path;
  Folder := Length(PWideChar(@Beside[0]));
  while (Folder > 0) and (Beside[Folder - 1] <> '\') do
    Dec(Folder);
  if (MultiByteToWideChar(CP_UTF8, 0, Link.Start, -1, @Beside[Folder], Length(Beside) - Folder) > 0)
    and MapFile(Beside) and (ImageChecksum <> Checksum) and not MapFile(Path) then
    UnmapModule;
end;

{ Maps the file that holds an address. A DLL's is mapped anew, as another may have taken its place. }
function MapModuleAt(Address: PtrUInt): Boolean;
const
  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT = 2;
  GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS = 4;
var
  Module: THandle;
  Path: TPath;
begin
  { Address zero would mean the program. }
  if (Address = 0) or not GetModuleHandleExW(
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS or GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, Address, Module) then
    Exit(False);
  if (Image <> nil) and ImageIsProgram and (Module = GetModuleHandleW(nil)) then
    Exit(True);
  UnmapModule;
  ImageIsProgram := Module = GetModuleHandleW(nil);
  if (GetModuleFileNameW(Module, Path, Length(Path)) < Length(Path)) and MapFile(Path) then
    FollowDebugLink(Path);
  Result := Image <> nil;
  if Result then
    ImageBias := Module - Header^.Base;
end;

{ Symbols have no sizes, so it is the last one before the address in its section. Empty in a stripped file. }
function RoutineAt(Address: PtrUInt): ShortString;
const
  FunctionKind = $20;
  IMAGE_SYM_CLASS_EXTERNAL = 2;
var
  Symbol, Stop, Nearest: PPeSymbol;
  Section: SizeInt;
begin
  Dec(Address, Header^.Base);
  Section := Header^.SectionCount;
  while (Section > 0) and (PtrUInt(Address - Sections[Section - 1].Address) >= Sections[Section - 1].Size) do
    Dec(Section);
  if Section = 0 then
    Exit('');
  Dec(Address, Sections[Section - 1].Address);
  Nearest := nil;
  Symbol := PPeSymbol(Symbols.Start);
  Stop := PPeSymbol(Symbols.Stop);
  while Symbol < Stop do
  begin
    if (Symbol^.Section = Section) and (Symbol^.Offset <= Address)
      and ((Symbol^.Kind = FunctionKind) or (Symbol^.Storage = IMAGE_SYM_CLASS_EXTERNAL))
      and ((Nearest = nil) or (Symbol^.Offset > Nearest^.Offset)) then
      Nearest := Symbol;
    Inc(Symbol, 1 + Symbol^.ExtraCount);
  end;
  if Nearest = nil then
    Result := ''
  else if Nearest^.Name.Zero = 0 then
    Result := LongName(Nearest^.Name.Offset)
  else
    Result := TextAt(@Nearest^.Name.Short[0], Length(Nearest^.Name.Short));
end;
