{ Runs an interrupt's handler as if on a thread of its own, stack included: it cannot raise into the
  code that it has stopped, nor disturb a Write or a raise that is under way there. }

type
  TInterruptRoutine = procedure; cdecl;

  TInterruptedState = record
    Chain: PChainRecord;
    NewestRaised: PExceptObject;
    OutermostRaised: TRaisedException;
    DestructionDepth: SizeInt;
    PostponedInstances: Pointer;
    ErrorAddr: CodePointer;
    ErrorCode: Word;
    InOutRes: Word;
    OutputBuffer: Pointer;
    OutputSize: SizeInt;
    OutputPosition: SizeInt;
    StackBottom: Pointer;
    StackLimit: Pointer;
    StackError: Boolean;
  end;

procedure SaveInterrupted(out State: TInterruptedState); inline;
begin
  State.Chain := Chain;
  State.NewestRaised := NewestRaised;
  State.OutermostRaised := OutermostRaised;
  State.DestructionDepth := DestructionDepth;
  State.PostponedInstances := PostponedInstances;
  State.ErrorAddr := ErrorAddr;
  State.ErrorCode := ErrorCode;
  State.InOutRes := InOutRes;
  State.OutputBuffer := TextRec(Output).BufPtr;
  State.OutputSize := TextRec(Output).BufSize;
  State.OutputPosition := TextRec(Output).BufPos;
  State.StackBottom := StackBottom;
  State.StackLimit := StackLimit;
  State.StackError := StackError;
end;

procedure RestoreInterrupted(const State: TInterruptedState); inline;
begin
  Chain := State.Chain;
  NewestRaised := State.NewestRaised;
  OutermostRaised := State.OutermostRaised;
  DestructionDepth := State.DestructionDepth;
  PostponedInstances := State.PostponedInstances;
  ErrorAddr := State.ErrorAddr;
  ErrorCode := State.ErrorCode;
  InOutRes := State.InOutRes;
  TextRec(Output).BufPtr := State.OutputBuffer;
  TextRec(Output).BufSize := State.OutputSize;
  TextRec(Output).BufPos := State.OutputPosition;
  StackBottom := State.StackBottom;
  StackLimit := State.StackLimit;
  StackError := State.StackError;
end;

procedure RouteInterrupts(Entry: TInterruptRoutine); cdecl; external name 'wager_route_interrupts';
procedure CallOnStack(Routine: TInterruptRoutine; Top: Pointer); cdecl; external name 'wager_call_on_stack';

const
  HandlersStackSize = 4096;

var
  InterruptHandler: TInterruptRoutine;
  HandlersOutput: array[0..TextRecBufSize - 1] of Char;
  HandlersStack: array[0..StackReserve + HandlersStackSize + 15] of Byte;

procedure RunInterruptHandler; cdecl;
var
  State: TInterruptedState;
begin
  SaveInterrupted(State);
  Chain := nil;
  NewestRaised := nil;
  DestructionDepth := 0;
  PostponedInstances := nil;
  InOutRes := 0;
  UseTextBuffer(Output, HandlersOutput, SizeOf(HandlersOutput));
  StackBottom := @HandlersStack;
  StackLimit := StackBottom + StackReserve;
  StackError := False;
  InterruptHandler();
  FlushIfWritten(TextRec(Output));
  RestoreInterrupted(State);
end;

procedure EnterInterrupt; cdecl;
begin
  CallOnStack(@RunInterruptHandler, Align(@HandlersStack[StackReserve + HandlersStackSize], 16));
end;

{ Unless this is reached, the heap and reference counts pay nothing for interrupts. }
procedure HandleInterruptsWith(Handler: TInterruptRoutine); [public, alias: 'WAGER_HANDLE_INTERRUPTS'];
begin
  InterruptsInUse := True;
  InterruptHandler := Handler;
  RouteInterrupts(@EnterInterrupt);
end;

function IsInInterrupt: Boolean;
begin
  Result := InterruptsInUse and (StackBottom = @HandlersStack);
end;

function HoldInterrupts: TInterruptState; [public, alias: 'WAGER_HOLD_INTERRUPTS'];
begin
  Result := Shield;
end;

procedure ReleaseInterrupts(Former: TInterruptState); [public, alias: 'WAGER_RELEASE_INTERRUPTS'];
begin
  Unshield(Former);
end;
