{ What is alike wherever the program has the processor to itself. The linker script places the
  stack, and the start-up code calls app_main. }

var
  LowestStackByte: Byte; external name 'wager_stack_bottom';

function MaskInterrupts: TInterruptState; cdecl; external name 'wager_mask_interrupts';
procedure RestoreInterrupts(Former: TInterruptState); cdecl; external name 'wager_restore_interrupts';

function Shield: TInterruptState; inline;
begin
  Result := 0;
  if InterruptsInUse then
    Result := MaskInterrupts;
end;

procedure Unshield(Former: TInterruptState); inline;
begin
  if InterruptsInUse then
    RestoreInterrupts(Former);
end;

{$ifdef WAGER_BOARD_QEMU}
  {$I board_qemu.inc}
{$else}
  {$I board_chip.inc}
{$endif}

procedure BoardWait(Microseconds: QWord);
var
  Start: QWord;
begin
  Start := BoardMicroseconds;
  { The first tick may come at once. }
  while (Microseconds > 0) and (BoardMicroseconds - Start <= Microseconds) do
    ;
end;

procedure BoardAwaitInput; inline;
begin
end;

function IsOnOwnStack: Boolean; inline;
begin
  Result := True;
end;

{ Only the emulated boards read the exit code. }
function AppMain: LongInt; cdecl; [public, alias: 'app_main'];
begin
  StartBoard;
  RunOnStack(@LowestStackByte);
  Result := ExitCode;
end;
