{ Steps from a frame to its caller's. Frames are not chained on Win64: a table in each module says
  how each function has laid its own out.

  A TCallSite steps quickly, but only out of this module's Pascal frames. A TStackWalk has Windows
  step out of any. }

{$asmmode intel}

type
  PRuntimeFunction = ^TRuntimeFunction;
  TRuntimeFunction = record
    Start, Stop, UnwindInfo: DWord;
  end;

  PUnwindInfo = ^TUnwindInfo;
  TUnwindInfo = record
    VersionAndFlags, PrologueSize, CodeCount: Byte;
    { Its number, and above that how far it points into the frame, in units of 16 bytes. }
    FrameRegister: Byte;
    Codes: array[0..255] of Word;
  end;

  PExceptionRecord = ^TExceptionRecord;
  TExceptionRecord = record
    Code, Flags: DWord;
    Earlier: PExceptionRecord;
    Address: CodePointer;
    ParameterCount: DWord;
    Parameters: array[0..14] of Pointer;
  end;

  { CONTEXT. Windows wants it on a multiple of 16. }
  PContext = ^TContext;
  TContext = record
    Homes: array[1..6] of QWord;
    Parts, MxCsr: DWord;
    Segments: array[1..6] of Word;
    Flags: DWord;
    DebugRegisters: array[1..6] of QWord;
    Rax, Rcx, Rdx, Rbx: QWord;
    Rsp: PByte;
    Rbp, Rsi, Rdi: QWord;
    NumberedRegisters: array[8..15] of QWord;
    Rip: PByte;
    Rest: array[$100..$4CF] of Byte;
  end;

procedure WinRtlCaptureContext(Context: PContext); stdcall; external KernelDLL name 'RtlCaptureContext';
function WinRtlLookupFunctionEntry(Address: Pointer; out Module: PByte; History: Pointer): PRuntimeFunction; stdcall;
  external KernelDLL name 'RtlLookupFunctionEntry';
function WinRtlVirtualUnwind(HandlerKind: DWord; Module, Address: Pointer; Entry: PRuntimeFunction; Context: PContext;
  out HandlerData, Establisher: Pointer; Places: Pointer): CodePointer; stdcall;
  external KernelDLL name 'RtlVirtualUnwind';

procedure FrameHandler; external name 'WAGER_FRAME_HANDLER';

{ ---- This module's frames ---- }

const
  RegisterRbp = 5;

function UnwindInfoOf(Entry: PRuntimeFunction): PUnwindInfo; inline;
begin
  Result := PUnwindInfo(PByte(@ImageBase) + Entry^.UnwindInfo);
end;

{ An object file that is linked in may have handlers of its own. }
function IsPascalFunction(Module: PByte; Entry: PRuntimeFunction): Boolean;
const
  UNW_FLAG_EHANDLER = 1 shl 3;
var
  Info: PUnwindInfo;
begin
  if (Entry = nil) or (Module <> @ImageBase) then
    Exit(False);
  Info := UnwindInfoOf(Entry);
  Result := (Info^.VersionAndFlags and UNW_FLAG_EHANDLER <> 0)
    and (Module + PDWord(@Info^.Codes[Align(Info^.CodeCount, 2)])^ = Pointer(@FrameHandler));
end;

{ From the stack pointer after the prologue to the caller's. RbpDepth is how far below the caller's
  the function has pushed RBP, or zero. }
function MeasureFrame(constref Info: TUnwindInfo; out RbpDepth: SizeInt): SizeInt;
const
  UWOP_PUSH_NONVOL = 0;
  UWOP_ALLOC_LARGE = 1;
  UWOP_ALLOC_SMALL = 2;
  { The slots that each operation takes. A large allocation may take one more. }
  Slots: array[0..15] of Byte = (1, 2, 1, 1, 2, 3, 1, 1, 2, 3, 1, 1, 1, 1, 1, 1);
var
  Index, Operation, Operand, RbpPlace: SizeInt;
begin
  Result := 0;
  RbpPlace := -1;
  Index := 0;
  while Index < Info.CodeCount do
  begin
    Operation := Info.Codes[Index] shr 8 and $F;
    Operand := Info.Codes[Index] shr 12;
    case Operation of
      UWOP_PUSH_NONVOL:
      begin
        if Operand = RegisterRbp then
          RbpPlace := Result;
        Inc(Result, SizeOf(Pointer));
      end;
      UWOP_ALLOC_SMALL:
        Inc(Result, (Operand + 1) * SizeOf(Pointer));
      UWOP_ALLOC_LARGE:
        if Operand = 0 then
          Inc(Result, Info.Codes[Index + 1] * SizeOf(Pointer))
        else
        begin
          Inc(Result, PDWord(@Info.Codes[Index + 1])^);
          Inc(Index);
        end;
    end;
    Inc(Index, Slots[Operation]);
  end;
  Inc(Result, SizeOf(CodePointer));
  RbpDepth := Ord(RbpPlace >= 0) * (Result - RbpPlace);
end;

type
  { A function as it stands while it waits for a call to return. }
  TCallSite = record
    Address, Stack, FramePointer: PByte;
    StackBase: PByte;
  end;

  { How to leave the frame of the call that returns to Offset. It is one word, so that threads can
    share it without a lock. Distances are in pointers. }
  TFrameRule = record
    case Boolean of
      False: (Offset: DWord; Size: Word; RbpDepth: Byte; IsFromRbp: Boolean);
      True: (Whole: QWord);
  end;

var
  FrameRules: array[0..1023] of QWord;

procedure NoteCallSite(out Site: TCallSite); assembler; nostackframe;
asm
  mov rax, [rsp]
  mov [rcx], rax
  lea rax, [rsp + 8]
  mov [rcx + TCallSite.Stack], rax
  mov [rcx + TCallSite.FramePointer], rbp
  mov rax, gs:[TThreadBlock.StackBase]
  mov [rcx + TCallSite.StackBase], rax
end;

{ Zero for foreign code, and for a frame too large for a rule. }
function MakeFrameRule(Address: PByte): QWord; noinline;
var
  Module: PByte;
  Entry: PRuntimeFunction;
  Size, RbpDepth, FrameRegister: SizeInt;
  Rule: TFrameRule;
begin
  Entry := WinRtlLookupFunctionEntry(Address, Module, nil);
  if not IsPascalFunction(Module, Entry) then
    Exit(0);
  FrameRegister := UnwindInfoOf(Entry)^.FrameRegister;
  Size := (MeasureFrame(UnwindInfoOf(Entry)^, RbpDepth) - FrameRegister shr 4 * 16) div SizeOf(Pointer);
  if (Size > High(Rule.Size)) or not (FrameRegister and $F in [0, RegisterRbp]) then
    Exit(0);
  Rule.Offset := Address - Module;
  Rule.Size := Size;
  Rule.RbpDepth := RbpDepth div SizeOf(Pointer);
  Rule.IsFromRbp := FrameRegister <> 0;
  Result := Rule.Whole;
end;

{ Moves Site to its caller, if there is a rule for it. }
function LeaveOwnFrame(var Site: TCallSite): Boolean; inline;
var
  Offset: PtrUInt;
  Known: PQWord;
  Rule: TFrameRule;
  Above: PByte;
begin
  Offset := PtrUInt(Site.Address) - PtrUInt(@ImageBase);
  Known := @FrameRules[(Offset xor Offset shr 10) mod Length(FrameRules)];
  Rule.Whole := Known^;
  if Rarely(Rule.Offset <> Offset) then
  begin
    Rule.Whole := MakeFrameRule(Site.Address);
    if Rule.Whole = 0 then
      Exit(False);
    Known^ := Rule.Whole;
  end;
  Above := Site.Stack;
  if Rule.IsFromRbp then
    Above := Site.FramePointer;
  Inc(Above, Rule.Size * SizeOf(Pointer));
  Result := (Above > Site.Stack) and (Above <= Site.StackBase);
  if not Result then
    Exit;
  if Rule.RbpDepth <> 0 then
    Site.FramePointer := PPointer(Above)[-SizeInt(Rule.RbpDepth)];
  Site.Address := PPointer(Above)[-1];
  Site.Stack := Above;
end;

{ Moves Site to the caller of the frame that holds Place, unless foreign code comes first. }
function LeaveOwnFrames(var Site: TCallSite; Place: Pointer): Boolean;
begin
  while Site.Stack <= Place do
    if not LeaveOwnFrame(Site) then
      Exit(False);
  Result := True;
end;

{ ---- Any frames ---- }

type
  TStackWalk = record
    Room: array[1..SizeOf(TContext) + 16] of Byte;
    Context: PContext;
    { Of the frame that was left last. Windows knows a frame by its establisher. }
    LeftAddress, Establisher: Pointer;
    WasPascal: Boolean;
  end;

{ False at the end of the stack. A function that is in no table has no frame. }
function LeaveFrame(var Walk: TStackWalk): Boolean;
var
  Module, Below, Base: PByte;
  Entry: PRuntimeFunction;
  HandlerData: Pointer;
begin
  Below := Walk.Context^.Rsp;
  Base := ThreadBlock^.StackBase;
  if Below + SizeOf(Pointer) > Base then
    Exit(False);
  Walk.LeftAddress := Walk.Context^.Rip;
  Entry := WinRtlLookupFunctionEntry(Walk.LeftAddress, Module, nil);
  Walk.WasPascal := IsPascalFunction(Module, Entry);
  if Entry <> nil then
    WinRtlVirtualUnwind(0, Module, Walk.LeftAddress, Entry, Walk.Context, HandlerData, Walk.Establisher, nil)
  else
  begin
    Walk.Context^.Rip := PPointer(Below)^;
    Inc(Walk.Context^.Rsp, SizeOf(Pointer));
  end;
  Result := (Walk.Context^.Rsp > Below) and (Walk.Context^.Rsp <= Base);
end;

{ Starts a walk, and takes it to the caller of the frame that holds Place. }
function WalkPast(out Walk: TStackWalk; Place: Pointer): Boolean; noinline;
begin
  Walk.Context := Align(@Walk.Room, 16);
  WinRtlCaptureContext(Walk.Context);
  repeat
    if not LeaveFrame(Walk) then
      Exit(False);
  until Walk.Context^.Rsp > Place;
  Result := True;
end;
