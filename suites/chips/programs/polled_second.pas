{ Polls a hardware timer through one second. Compile it with -O0. }
program PolledSecond;
const
{$ifdef CPUXTENSA}
  Update = $3FF5F00C;
  Count = $3FF5F004;
  Second = 1000000;
{$else}
  Update = $60023004;
  Count = $60023044;
  Second = 16000000;
{$endif}

function Ticks: LongWord;
begin
  PLongWord(Update)^ := 1 shl 30;
  Ticks := PLongWord(Count)^;
end;

var
  Start: LongWord;
begin
{$ifdef CPUXTENSA}
  PLongWord($3FF5F000)^ := LongWord(3) shl 30 or 80 shl 13;
{$endif}
  Start := Ticks;
  while Ticks - Start < Second do
    ;
end.
