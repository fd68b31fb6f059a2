{ What differs on Windows: names are UTF-16, lines end in CR LF, and a console is no stream of bytes. }

function CreateFileW(Path: PWideChar; Access, Sharing: DWord; Security: Pointer; Disposition, Attributes: DWord;
  Template: THandle): THandle; stdcall; external KernelDLL;
function DeleteFileW(Path: PWideChar): LongBool; stdcall; external KernelDLL;
function GetFileAttributesW(Path: PWideChar): LongInt; stdcall; external KernelDLL;
function GetLastError: DWord; stdcall; external KernelDLL;
function GetConsoleMode(Handle: THandle; out Mode: DWord): LongBool; stdcall; external KernelDLL;

{ CPython's arguments are cut by the rules of C. }
function ConfigureArguments(Mode: LongInt): LongInt; cdecl; external 'ucrtbase' name '_configure_wide_argv';
function ArgumentCountPlace: PLongInt; cdecl; external 'ucrtbase' name '__p___argc';
function ArgumentsPlace: PPPWideChar; cdecl; external 'ucrtbase' name '__p___wargv';

function CountArguments: Int64;
const
  Unexpanded = 1;
begin
  ConfigureArguments(Unexpanded);
  Result := ArgumentCountPlace^;
end;

function Argument(Index: Int64): string;
begin
  Result := FromWide(ArgumentsPlace^[Index]);
end;

{ ---- Names ---- }

function StatusOfLastError: Word;
const
  AccessDenied = 5;
  SharingViolation = 32;
  FileExists = 80;
  BadName = 123;
begin
  Result := GetLastError;
  case Result of
    SharingViolation: Result := AccessDenied;
    FileExists: Result := AlreadyExists;
    BadName: Result := InvalidName;
  end;
end;

function Exists(const Path: string): Boolean;
begin
  Result := GetFileAttributesW(PWideChar(ToWide(Path))) <> -1;
end;

function IsFolder(const Path: string): Boolean;
const
  FILE_ATTRIBUTE_DIRECTORY = $10;
var
  Attributes: LongInt;
begin
  Attributes := GetFileAttributesW(PWideChar(ToWide(Path)));
  Result := (Attributes <> -1) and (Attributes and FILE_ATTRIBUTE_DIRECTORY <> 0);
end;

function EraseFile(const Path: string): Int64;
var
  Name: UnicodeString;
begin
  Name := ToWide(Path);
  Result := 0;
  if not DeleteFileW(PWideChar(Name)) then
    Result := StatusOfLastError;
end;

{ Pascal's Reset and Rewrite would keep others from writing, so they only prepare the variable. }
function OpenByPath(var Content: Text; const Path: string; Action: Char): Word;
const
  GENERIC_READ = $80000000;
  GENERIC_WRITE = $40000000;
  FILE_APPEND_DATA = 4;
  CREATE_NEW = 1;
  CREATE_ALWAYS = 2;
  OPEN_EXISTING = 3;
  OPEN_ALWAYS = 4;
  Actions = 'rwax';
  Accesses: array[1..4] of DWord = (GENERIC_READ, GENERIC_WRITE, FILE_APPEND_DATA, GENERIC_WRITE);
  Dispositions: array[1..4] of DWord = (OPEN_EXISTING, CREATE_ALWAYS, OPEN_ALWAYS, CREATE_NEW);
  ReadingAndWriting = 3;
  FILE_ATTRIBUTE_NORMAL = $80;
var
  Name: UnicodeString;
  Handle: THandle;
begin
  Name := ToWide(Path);
  Handle := CreateFileW(PWideChar(Name), Accesses[Pos(Action, Actions)], ReadingAndWriting, nil,
    Dispositions[Pos(Action, Actions)], FILE_ATTRIBUTE_NORMAL, 0);
  if Handle = UnusedHandle then
    Exit(StatusOfLastError);
  Assign(Content, '');
  if Action = 'r' then
    Reset(Content)
  else
    Rewrite(Content);
  TextRec(Content).Handle := Handle;
  TextRec(Content).FlushFunc := nil;
  Result := 0;
end;

{ ---- Text ---- }

function IsAtConsole(const State: TextRec): Boolean;
var
  Mode: DWord;
begin
  Result := GetConsoleMode(State.Handle, Mode);
end;

{ Given its code page, System shows text on a console without loss. }
procedure PutOnConsole(var State: TextRec; Source: PByte; Count: SizeInt); noinline;
var
  Labelled: RawByteString;
begin
  SetString(Labelled, PChar(Source), Count);
  SetCodePage(Labelled, CP_UTF8, False);
  Write(Text(State), Labelled);
end;

procedure PutText(var State: TextRec; const Content: string);
const
  LineEnd: array[0..1] of Byte = (13, 10);
var
  Offset, Count: SizeInt;
  IsShown: Boolean;
begin
  IsShown := (State.FlushFunc <> nil) and not IsKnownAscii(Content) and IsAtConsole(State);
  Offset := 0;
  while Offset < Length(Content) do
  begin
    Count := IndexByte(Bytes(Content)[Offset], Length(Content) - Offset, 10);
    if Count < 0 then
      Count := Length(Content) - Offset;
    if IsShown then
      PutOnConsole(State, Bytes(Content) + Offset, Count)
    else
      PutBytes(State, Bytes(Content) + Offset, Count);
    Inc(Offset, Count + 1);
    if Offset <= Length(Content) then
      PutBytes(State, @LineEnd[0], Length(LineEnd));
  end;
end;

{ A console then hands over UTF-8, and a line that starts with Ctrl-Z ends its input. }
function IsTypedEnd(var State: TextRec): Boolean;
const
  CtrlZ = 26;
begin
  Result := False;
  if (@State <> @Input) or (State.BufPos < State.BufEnd) or not IsAtConsole(State) then
    Exit;
  State.CodePage := CP_UTF8;
  Result := PeekByte(State) = CtrlZ;
  if Result then
    repeat
      Inc(State.BufPos);
    until (PByte(State.BufPtr)[State.BufPos - 1] = 10) or (PeekByte(State) < 0);
end;

{ Pascal's strings become UTF-8 like Python's, and output to a file or pipe waits in the buffer. }
procedure AdaptSystem;
begin
  SetMultiByteConversionCodePage(CP_UTF8);
  SetMultiByteRTLFileSystemCodePage(CP_UTF8);
  if IsAtConsole(TextRec(Output)) then
    Exit;
  TextRec(Output).FlushFunc := nil;
  TextRec(Output).CodePage := CP_UTF8;
end;
