{ Stands in for ESP-IDF. As there, reading does not block, and a sleep may end early. }
program Idf;

{$mode objfpc}
{$L app.o}

type
  TTaskRoutine = procedure(Argument: Pointer); cdecl;

const
  Keys = #0#0'ab'#0'c'#13;

var
  Clock: Int64;
  KeysRead: LongInt;

procedure AppMain; cdecl; external name 'their_app_main';

function CreateTask(Routine: TTaskRoutine; Name: PChar; StackSize: LongWord; Argument: Pointer;
  Priority: LongWord; Task: PPointer; Core: LongInt): LongInt; cdecl; [public, alias: 'xTaskCreatePinnedToCore'];
begin
  WriteLn('task of ', StackSize, ' bytes');
  Routine(Argument);
  Result := 1;
end;

function CurrentTask: Pointer; cdecl; [public, alias: 'xTaskGetCurrentTaskHandle'];
begin
  Result := @Clock;
end;

procedure DeleteTask(Task: Pointer); cdecl; [public, alias: 'vTaskDelete'];
begin
  WriteLn('task deleted');
end;

procedure DelayTask(Ticks: LongWord); cdecl; [public, alias: 'vTaskDelay'];
begin
  Inc(Clock, Ticks * 10000);
end;

function Sleep(Microseconds: LongWord): LongInt; cdecl; [public, alias: 'usleep'];
begin
  Inc(Clock, Microseconds - Microseconds div 4);
  Result := 0;
end;

function Time: Int64; cdecl; [public, alias: 'esp_timer_get_time'];
begin
  Result := Clock;
end;

function GetChar: LongInt; cdecl; [public, alias: 'getchar'];
begin
  Inc(KeysRead);
  if KeysRead > Length(Keys) then
    Halt(1);
  Result := Ord(Keys[KeysRead]);
  if Result = 0 then
    Result := -1;
end;

function PutChar(Value: LongInt): LongInt; cdecl; [public, alias: 'putchar'];
begin
  Write(Chr(Value));
  Result := Value;
end;

function FlushAll(Stream: Pointer): LongInt; cdecl; [public, alias: 'fflush'];
begin
  Result := 0;
end;

procedure Abort; cdecl; [public, alias: 'abort'];
begin
  Halt(1);
end;

begin
  AppMain;
end.
