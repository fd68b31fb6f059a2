{ The program and a frequent handler both use the heap, reals, exceptions and deep calls. }
program BusyInterrupts;

{$mode objfpc}{$H+}

uses
  Esp;

var
  Ticks, Mistakes: LongInt;

function Depth(Level: LongInt; Sum: Single): Single; noinline;
begin
  if Level = 0 then
    Exit(Sum);
  Result := Depth(Level - 1, Sum + Level) + 1;
end;

procedure Work(Letter: Char; Levels: LongInt);
var
  Text: string;
  Index: LongInt;
begin
  Text := '';
  for Index := 1 to 6 do
    Text := Text + StringOfChar(Letter, Index);
  try
    if Depth(Levels, 0) = Levels * (Levels + 3) div 2 then
      raise TObject.Create;
    InterlockedIncrement(Mistakes);
  except
    if Text <> StringOfChar(Letter, 21) then
      InterlockedIncrement(Mistakes);
  end;
end;

procedure Tick;
begin
  Inc(Ticks);
  Work('t', 3);
end;

var
  Used: PtrUInt;
  Held: LongInt;
begin
  Used := GetFPCHeapStatus.CurrHeapUsed;
  StartTimer(211, @Tick);
  while Ticks < 300 do
    Work('m', 20);
  DisableInterrupts;
  DisableInterrupts;
  Held := Ticks;
  EnableInterrupts;
  Delay(2);
  WriteLn(Ticks - Held);
  EnableInterrupts;
  Delay(1);
  StopTimer;
  WriteLn(Ticks > Held, ' ', Mistakes, ' ', GetFPCHeapStatus.CurrHeapUsed - Used);
end.
