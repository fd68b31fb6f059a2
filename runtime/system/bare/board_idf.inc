{ The board routines of an object for an ESP-IDF project. The program gets a task of its own,
  because IDF's main task has little stack. The console is C's, whose descriptors vary. }

type
  TTaskRoutine = procedure(Argument: Pointer); cdecl;

function CreateTask(Routine: TTaskRoutine; Name: PChar; StackSize: LongWord; Argument: Pointer;
  Priority: LongWord; Task: PPointer; Core: LongInt): LongInt; cdecl; external name 'xTaskCreatePinnedToCore';
function CurrentTask: Pointer; cdecl; external name 'xTaskGetCurrentTaskHandle';
procedure DeleteTask(Task: Pointer); cdecl; external name 'vTaskDelete';
procedure DelayTask(Ticks: LongWord); cdecl; external name 'vTaskDelay';
function LibcSleep(Microseconds: LongWord): LongInt; cdecl; external name 'usleep';
function LibcPutChar(Value: LongInt): LongInt; cdecl; external name 'putchar';
function LibcGetChar: LongInt; cdecl; external name 'getchar';
function LibcFlush(Stream: Pointer): LongInt; cdecl; external name 'fflush';
procedure LibcAbort; cdecl; external name 'abort';
function BoardMicroseconds: QWord; cdecl; external name 'esp_timer_get_time';
function BoardNoise: LongWord; cdecl; external name 'esp_random';

var
  OwnTask: Pointer;

{ IDF's interrupts run none of the program's code. }
function Shield: TInterruptState; inline;
begin
  Result := 0;
end;

procedure Unshield(Former: TInterruptState); inline;
begin
end;

procedure BoardSend(Value: Byte);
begin
  LibcPutChar(Value);
end;

procedure BoardFlush;
begin
  LibcFlush(nil);
end;

function BoardWrite(Handle: THandle; Buffer: PByte; Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    BoardSend(Buffer[Index]);
  BoardFlush;
  Result := Count;
end;

{ IDF's console does not block. It reports the end of the file until a byte arrives. }
function BoardReceive: LongInt;
begin
  Result := LibcGetChar;
  if Result < 0 then
    Result := NothingYet;
end;

procedure BoardAwaitInput;
begin
  DelayTask(1);
end;

{ IDF's usleep counts whole ticks, of which the first may be short. }
procedure BoardWait(Microseconds: QWord);
const
  LongestSleep = 1000000;
var
  Due, Rest: Int64;
begin
  Due := BoardMicroseconds + Microseconds;
  Rest := Microseconds;
  while Rest > 0 do
  begin
    if Rest > LongestSleep then
      Rest := LongestSleep;
    LibcSleep(Rest);
    Rest := Due - Int64(BoardMicroseconds);
  end;
end;

{ C may call a routine of the program from another task. }
function IsOnOwnStack: Boolean;
begin
  Result := CurrentTask = OwnTask;
end;

procedure RunTask(Argument: Pointer); cdecl;
begin
  OwnTask := CurrentTask;
  RunOnStack(SPtr - TotalStackSize);
  DeleteTask(nil);
end;

procedure AppMain; cdecl; [public, alias: 'app_main'];
const
  { For what FreeRTOS and this task's first frames take. }
  Overhead = 1024;
  MainPriority = 1;
  Created = 1;
begin
  if CreateTask(@RunTask, 'wager', TotalStackSize + Overhead, nil, MainPriority, nil, 0) <> Created then
    LibcAbort;
end;
