{ Machine operations that only System uses. }

{ The ranges may overlap. }
procedure MoveBytes(const Source; var Dest; Count: SizeInt); intrinsic 'move';
procedure FillBytes(var Dest; Count: SizeInt; Value: Byte); intrinsic 'fill';

{$ifndef EMBEDDED}
{ Each returns the old value. }
function AtomicAdd(var Target: LongInt; Value: LongInt): LongInt; intrinsic 'atomic_add';
function AtomicExchange(var Target: LongInt; Value: LongInt): LongInt; intrinsic 'atomic_exchange';
function AtomicCompareExchange(var Target: LongInt; Value, Expected: LongInt): LongInt; intrinsic 'atomic_compare_exchange';
{$ifdef CPU64}
function AtomicAdd(var Target: Int64; Value: Int64): Int64; intrinsic 'atomic_add';
function AtomicExchange(var Target: Int64; Value: Int64): Int64; intrinsic 'atomic_exchange';
function AtomicCompareExchange(var Target: Int64; Value, Expected: Int64): Int64; intrinsic 'atomic_compare_exchange';
{$endif}
{$endif}
procedure MemoryFence; intrinsic 'fence';

{ Of the routine that they stand in, which should be noinline. }
function FrameAddress: Pointer; intrinsic 'frame_address';
function ReturnAddress: CodePointer; intrinsic 'return_address';

procedure LoadRegisters(var Registers: TJumpRegisters); intrinsic 'longjmp';
{ The condition itself. Where it is the whole condition of an if, the code is laid out for False. }
function Rarely(Condition: Boolean): Boolean; intrinsic 'rarely';
procedure Unreachable; intrinsic 'unreachable';
