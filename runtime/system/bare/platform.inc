{ What System's core asks of an operating system, answered for a bare chip. In an
  executable the few C routines that it calls come from unit Freestanding. }

function LibcMalloc(Size: SizeUInt): Pointer; cdecl; external name 'malloc';
function ProgramMain(ArgumentCount: LongInt; Arguments, Environment: PPChar): LongInt; cdecl; external name 'main';

type
  TInterruptState = LongWord;

const
  { What BoardReceive gives in place of a byte. }
  NothingYet = -1;
  EndOfInput = -2;

var
  InterruptsInUse: Boolean;
  { The compiler sets this if the program has no try and nothing to clean up. }
  LinksNoRecords: Boolean = False;

{$I stack.inc}
{$ifdef WAGER_BOARD_IDF}
  {$I board_idf.inc}
{$else}
  {$I board_alone.inc}
{$endif}

{$I shielded_atomics.inc}

function PlatformHasOtherThreads: Boolean; inline;
begin
  Result := InterruptsInUse;
end;

procedure PlatformYield; inline;
begin
end;

procedure MeetThread;
begin
end;

procedure OpenEnrolment; inline;
begin
end;

procedure CloseEnrolment; inline;
begin
end;

procedure EnrolThread; inline;
begin
end;

procedure DismissThread; inline;
begin
end;

{ ---- Scanning memory ---- }

function PlatformCompare(Left, Right: PByte; Count: SizeInt): LongInt;
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    if Left[I] <> Right[I] then
      Exit(LongInt(Left[I]) - Right[I]);
  Result := 0;
end;

{ A negative Count sets no bound. }
function PlatformFindByte(Start: PByte; Count: SizeInt; Value: Byte): Pointer;
begin
  while Count <> 0 do
  begin
    if Start^ = Value then
      Exit(Start);
    Inc(Start);
    Dec(Count);
  end;
  Result := nil;
end;

function PlatformTextLength(Start: PChar): SizeInt; inline;
begin
  Result := PChar(PlatformFindByte(PByte(Start), -1, 0)) - Start;
end;

{ ---- The program ---- }

const
  LargestExitStatus = MaxExitCode;

procedure PlatformExit(Status: LongInt); noreturn;
begin
  LeaveProgram(Halted);
end;

{ A board reports faults through unit Freestanding. }
procedure PlatformCatchFaults; inline;
begin
end;

function PlatformProgramPath: ShortString;
begin
  Result := '';
end;

function PlatformRandomSeed: LongWord; [public, alias: 'WAGER_NOISE'];
begin
  Result := BoardNoise;
end;

{ For SysUtils and unit Esp. }
function PlatformMicroseconds: QWord; [public, alias: 'WAGER_MICROSECONDS'];
begin
  Result := BoardMicroseconds;
end;

procedure PlatformWait(Microseconds: QWord); [public, alias: 'WAGER_WAIT'];
begin
  BoardWait(Microseconds);
end;

function GetProcessID: SizeUInt;
begin
  Result := 1;
end;
