{ The stack's guard. The compiler makes routines claim their room, and an overflow is run-time
  error 202. A reserve at the stack's end lets that be raised and handled. }

const
  {$macro on}
  TotalStackSize = WAGER_STACK_SIZE + WAGER_STACK_RESERVE;
  StackReserve = WAGER_STACK_RESERVE;
  {$macro off}
  { For System's own routines and one interrupt. }
  LastReserve = 768;
  StackOverflowError = 202;
  Halted = 1;
  OutOfReserve = 2;

var
  StackLimit: Pointer;
  ProgramEnd: jmp_buf;

function IsOnOwnStack: Boolean; forward;

procedure LeaveProgram(Reason: LongInt); noreturn;
begin
  ProgramEnd.Value := Reason;
  LoadRegisters(ProgramEnd.Registers);
end;

procedure RunOnStack(Bottom: Pointer);
begin
  StackBottom := Bottom;
  StackLength := TotalStackSize;
  StackLimit := Bottom + StackReserve;
  case SetJmp(ProgramEnd) of
    0: ProgramMain(0, nil, nil);
    OutOfReserve: RunError(StackOverflowError);
  end;
end;

procedure ClaimStack(Size: SizeInt); compilerproc; noinline; [public, alias: 'WAGER_CLAIM_STACK'];
begin
  if (SizeInt(SPtr - StackLimit) >= Size) or not IsOnOwnStack then
    Exit;
  if StackError or (SPtr < StackBottom + LastReserve) then
    LeaveProgram(OutOfReserve);
  StackError := True;
  StackLimit := StackBottom + LastReserve;
  FailWithCode(StackOverflowError);
end;

{ Once the overflow has been handled, the next one can be. }
procedure RestoreStackReserve;
begin
  if StackError and (SPtr > StackBottom + StackReserve) then
  begin
    StackError := False;
    StackLimit := StackBottom + StackReserve;
  end;
end;

{ A routine whose marker is looked at keeps its frame, so its recursion cannot become a loop. }
procedure CheckStack(var Marker: Byte); noinline;
begin
  ClaimStack(SizeInt(SPtr - @Marker));
end;
