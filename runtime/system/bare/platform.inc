{ What System's core asks of an operating system, answered for a bare chip. The
  few C routines that it calls are ESP-IDF's in an IDF project. In an executable
  they come from unit Freestanding and the board's start-up code. }

function LibcMalloc(Size: SizeUInt): Pointer; cdecl; external name 'malloc';
function ProgramMain(ArgumentCount: LongInt; Arguments, Environment: PPChar): LongInt; cdecl; external name 'main';

{ ---- One thread needs no atomic instructions, which an ESP32-C3 lacks ---- }

function AtomicExchange(var Target: LongInt; Value: LongInt): LongInt; inline;
begin
  Result := Target;
  Target := Value;
end;

function AtomicAdd(var Target: LongInt; Value: LongInt): LongInt; inline;
begin
  Result := AtomicExchange(Target, Target + Value);
end;

function AtomicCompareExchange(var Target: LongInt; Value, Expected: LongInt): LongInt; inline;
begin
  Result := Target;
  if Result = Expected then
    Target := Value;
end;

function PlatformHasOtherThreads: Boolean; inline;
begin
  Result := False;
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

var
  ProgramEnd: jmp_buf;

{ The entry that ESP-IDF calls, as the boards do. It returns when the program
  halts, with an exit code that only the emulated boards read. }
function AppMain: LongInt; cdecl; [public, alias: 'app_main'];
begin
  if SetJmp(ProgramEnd) = 0 then
    ProgramMain(0, nil, nil);
  Result := ExitCode;
end;

procedure PlatformExit(Status: LongInt); noreturn;
begin
  ProgramEnd.Value := 1;
  LoadRegisters(ProgramEnd.Registers);
end;

{ A board reports faults through unit Freestanding. }
procedure PlatformCatchFaults; inline;
begin
end;

{ Frames are not chained here, and an empty stack keeps back traces from reading them. }
function PlatformMainStackSize: SizeUInt; inline;
begin
  Result := 0;
end;

function PlatformProgramPath: ShortString;
begin
  Result := '';
end;

function LibcClock: LongWord; cdecl; external name 'clock';

function PlatformRandomSeed: LongWord;
begin
  Result := LibcClock;
end;

function GetProcessID: SizeUInt;
begin
  Result := 1;
end;
