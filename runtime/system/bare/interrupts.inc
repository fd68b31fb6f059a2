{ Runs an interrupt's handler as if on a thread of its own: it cannot raise into the code that it
  has stopped, nor disturb a Write or a raise that is under way there. }

type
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
end;

var
  HandlersOutput: array[0..TextRecBufSize - 1] of Char;

procedure RunInterrupt(Handler: TProcedure); [public, alias: 'WAGER_RUN_INTERRUPT'];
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
  Handler();
  FlushIfWritten(TextRec(Output));
  RestoreInterrupted(State);
end;

{ Until this is reached, the heap and reference counts pay nothing for interrupts. }
procedure ExpectInterrupts; [public, alias: 'WAGER_EXPECT_INTERRUPTS'];
begin
  InterruptsInUse := True;
end;

function HoldInterrupts: TInterruptState; [public, alias: 'WAGER_HOLD_INTERRUPTS'];
begin
  Result := Shield;
end;

procedure ReleaseInterrupts(Former: TInterruptState); [public, alias: 'WAGER_RELEASE_INTERRUPTS'];
begin
  Unshield(Former);
end;
