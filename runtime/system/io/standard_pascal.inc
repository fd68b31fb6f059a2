{ Input and output as the ISO modes have them: fields that cut their text, files that need no
  name, and the buffer variable F^. The unit ISO7185 holds the routines that programs name. }

const
  { What the compiler passes for a width that was left out. }
  NoIsoWidth = -1;

procedure WriteIsoString(var F: Text; const Value: RawByteString; Width: SizeInt); compilerproc;
begin
  if (Width >= 0) and (Width < Length(Value)) then
    WriteField(F, Pointer(Value), Width, 0)
  else
    WriteField(F, Pointer(Value), Length(Value), Width);
end;

procedure WriteIsoBoolean(var F: Text; Value: Boolean; Width: SizeInt); compilerproc;
const
  Names: array[Boolean] of AnsiString = ('false', 'true');
begin
  if Width = NoIsoWidth then
    Width := Length(Names[False]);
  WriteIsoString(F, Names[Ord(Value) <> 0], Width);
end;

procedure WriteIsoReal(var F: Text; Value: ValReal; Width, Precision: SizeInt; Kind: Byte); compilerproc;
var
  Digits: ShortString;
  Exponent: SizeInt;
begin
  Digits := StrReal(Value, Width, Precision, Kind);
  Exponent := Pos('E', Digits);
  if Exponent > 0 then
    Digits[Exponent] := 'e';
  WriteShortString(F, Digits, Width);
end;

{ The end of a line reads as a blank. }
function ReadIsoChar(var F: Text): Char; compilerproc;
begin
  if not Eoln(F) then
    Exit(ReadChar(F));
  FinishReadLine(F);
  Result := ' ';
end;

type
  TCharacters = set of Char;

{ Moves up to Limit characters to the token, for as long as they are Wanted. }
function TakeCharacters(var F: Text; var Token: ShortString; const Wanted: TCharacters;
  Limit: SizeInt = High(ShortString)): Boolean;
begin
  Result := False;
  while (Limit > 0) and not Eof(F) and (NextChar(TextRec(F)) in Wanted) do
  begin
    Token := Token + ReadChar(F);
    Dec(Limit);
    Result := True;
  end;
end;

{ A number ends at the first character that cannot continue it. }
function ReadIsoNumber(var F: Text; IsReal: Boolean): ShortString;
const
  Digits = ['0'..'9'];
  Signs = ['+', '-'];
begin
  Result := '';
  while not Eof(F) and (NextChar(TextRec(F)) <= ' ') do
    Inc(TextRec(F).BufPos);
  TakeCharacters(F, Result, Signs, 1);
  if not IsReal then
  begin
    if not TakeCharacters(F, Result, ['%', '&'], 1) then
      TakeCharacters(F, Result, ['0'], 1);
    if TakeCharacters(F, Result, ['$', 'X', 'x'], 1) then
      TakeCharacters(F, Result, Digits + ['A'..'F', 'a'..'f']);
  end;
  TakeCharacters(F, Result, Digits);
  if IsReal and TakeCharacters(F, Result, ['.'], 1) then
    TakeCharacters(F, Result, Digits);
  if IsReal and TakeCharacters(F, Result, ['E', 'e'], 1) then
  begin
    TakeCharacters(F, Result, Signs, 1);
    TakeCharacters(F, Result, Digits);
  end;
end;

function ReadIsoSigned(var F: Text): Int64; compilerproc;
var
  Code: SizeInt;
begin
  Result := ValSigned(ReadIsoNumber(F, False), SizeOf(Int64), Code);
  CheckToken(Code);
end;

function ReadIsoUnsigned(var F: Text): QWord; compilerproc;
var
  Code: SizeInt;
begin
  Result := ValUnsigned(ReadIsoNumber(F, False), Code);
  CheckToken(Code);
end;

function ReadIsoReal(var F: Text): ValReal; compilerproc;
var
  Code: SizeInt;
begin
  Result := ValFloat(ReadIsoNumber(F, True), Code);
  CheckToken(Code);
end;

{ F^ of a text file is the next character of its buffer. }
function TextWindow(var F: Text): Pointer; compilerproc;
var
  State: TextRec absolute F;
begin
  if State.Mode = fmInput then
    HasInput(State)
  else if TextAllows(State, fmOutput) and (State.BufPos >= State.BufSize) then
    CallDriver(State, State.InOutFunc);
  if State.BufPtr = nil then
    Exit(@State.Buffer);
  Result := PChar(State.BufPtr) + State.BufPos;
end;

type
  { Lies in the private part of a typed file. }
  PRecordWindow = ^TRecordWindow;
  TRecordWindow = packed record
    Content: Pointer;
    { The position just after the record that Content shows, or 0. }
    ShownEnd: Int64;
  end;

{ F^ of a typed file is filled when first used at a position, which it does not advance. }
function RecordWindow(var F: file; RecordSize: SizeInt): Pointer; compilerproc;
var
  Window: PRecordWindow;
  Position: Int64;
begin
  Window := PRecordWindow(@FileRec(F)._private);
  if Window^.Content = nil then
    Window^.Content := AllocMem(RecordSize);
  Result := Window^.Content;
  if not IsOpenMode(FileRec(F).Mode) or (FileRec(F).Mode = fmOutput) then
    Exit;
  Position := FilePos(F);
  if Window^.ShownEnd = Position + 1 then
    Exit;
  ReadRecords(FileRec(F), Result, 1);
  Seek(F, Position);
  Window^.ShownEnd := Position + 1;
end;

{ Name, or if that is empty the name of a scratch file. }
function IsoFileName(const Name: RawByteString): RawByteString; [public, alias: 'WAGER_ISO_FILE_NAME'];
const
  ScratchFiles: LongInt = 0;
begin
  if Name <> '' then
    Exit(Name);
  Result := PlatformScratchFolder + 'pascal_' + HexStr(Int64(GetProcessID), 8) + '_' +
    HexStr(InterlockedIncrement(ScratchFiles), 8) + '.tmp';
end;

procedure PrepareIsoRecords(var F: file; const Name: RawByteString);
begin
  if FileRec(F).Mode = 0 then
    Assign(F, IsoFileName(Name));
  PRecordWindow(@FileRec(F)._private)^.ShownEnd := 0;
end;

procedure ResetIsoRecords(var F: file; RecordSize: SizeInt; const Name: RawByteString); compilerproc;
begin
  PrepareIsoRecords(F, Name);
  ResetRecords(F, RecordSize);
end;

procedure RewriteIsoRecords(var F: file; RecordSize: SizeInt; const Name: RawByteString); compilerproc;
begin
  PrepareIsoRecords(F, Name);
  RewriteRecords(F, RecordSize);
end;

procedure PutRecordWindow(var F: file); [public, alias: 'WAGER_PUT_RECORD'];
var
  Window: PRecordWindow;
begin
  Window := PRecordWindow(@FileRec(F)._private);
  if Window^.Content = nil then
    InOutRes := DiskWriteError
  else
    WriteRecord(F, Window^.Content^);
  Window^.ShownEnd := 0;
end;

{ A file in the program's heading is named by the command-line argument in its place. }
function ProgramFileName(Position: LongInt; const Fallback: RawByteString): RawByteString;
begin
  Result := ParamStr(Position);
  if Result = '' then
    Result := Fallback;
end;

procedure BindProgramText(var F: Text; Position: LongInt; const Fallback: RawByteString); compilerproc;
begin
  Assign(F, ProgramFileName(Position, Fallback));
end;

procedure BindProgramRecords(var F: file; Position: LongInt; const Fallback: RawByteString); compilerproc;
begin
  Assign(F, ProgramFileName(Position, Fallback));
end;

procedure ReleaseProgramText(var F: Text); compilerproc;
begin
  InOutRes := 0;
  Close(F);
  InOutRes := 0;
end;

var
  BlockJumpTarget: jmp_buf;

{ Through it a routine's goto reaches a label of the main block. }
function BlockJumpBuffer: Pointer; compilerproc;
begin
  Result := @BlockJumpTarget;
end;
