{ Atomic operations and memory barriers. Increment and Decrement return the new
  value, and the others the old one. }

procedure ReadBarrier;
procedure ReadDependencyBarrier;
procedure ReadWriteBarrier;
procedure WriteBarrier;

function InterlockedIncrement(var Target: LongInt): LongInt;
function InterlockedDecrement(var Target: LongInt): LongInt;
function InterlockedExchange(var Target: LongInt; Source: LongInt): LongInt;
function InterlockedExchangeAdd(var Target: LongInt; Source: LongInt): LongInt;
function InterlockedCompareExchange(var Target: LongInt; NewValue, Comperand: LongInt): LongInt;

function InterlockedIncrement(var Target: Cardinal): Cardinal;
function InterlockedDecrement(var Target: Cardinal): Cardinal;
function InterlockedExchange(var Target: Cardinal; Source: Cardinal): Cardinal;
function InterlockedExchangeAdd(var Target: Cardinal; Source: Cardinal): Cardinal;
function InterlockedCompareExchange(var Target: Cardinal; NewValue, Comperand: Cardinal): Cardinal;

function InterlockedIncrement(var Target: Pointer): Pointer;
function InterlockedDecrement(var Target: Pointer): Pointer;
function InterlockedExchange(var Target: Pointer; Source: Pointer): Pointer;
function InterlockedExchangeAdd(var Target: Pointer; Source: Pointer): Pointer;
function InterlockedCompareExchange(var Target: Pointer; NewValue, Comperand: Pointer): Pointer;
function InterlockedCompareExchangePointer(var Target: Pointer; NewValue, Comperand: Pointer): Pointer;

{$ifdef CPU64}
function InterlockedIncrement64(var Target: Int64): Int64;
function InterlockedDecrement64(var Target: Int64): Int64;
function InterlockedExchange64(var Target: Int64; Source: Int64): Int64;
function InterlockedExchangeAdd64(var Target: Int64; Source: Int64): Int64;
function InterlockedCompareExchange64(var Target: Int64; NewValue, Comperand: Int64): Int64;

function InterlockedIncrement64(var Target: QWord): QWord;
function InterlockedDecrement64(var Target: QWord): QWord;
function InterlockedExchange64(var Target: QWord; Source: QWord): QWord;
function InterlockedExchangeAdd64(var Target: QWord; Source: QWord): QWord;
function InterlockedCompareExchange64(var Target: QWord; NewValue, Comperand: QWord): QWord;
{$endif}

{ ---- What AtomicIncrement and its kin call. Each returns the old value ---- }

{$ifdef EMBEDDED}
function AtomicAdd(var Target: ShortInt; Value: ShortInt): ShortInt; compilerproc;
function AtomicAdd(var Target: SmallInt; Value: SmallInt): SmallInt; compilerproc;
function AtomicAdd(var Target: LongInt; Value: LongInt): LongInt; compilerproc;
function AtomicAdd(var Target: Int64; Value: Int64): Int64; compilerproc;
function AtomicReplace(var Target: ShortInt; Value: ShortInt): ShortInt; compilerproc;
function AtomicReplace(var Target: SmallInt; Value: SmallInt): SmallInt; compilerproc;
function AtomicReplace(var Target: LongInt; Value: LongInt): LongInt; compilerproc;
function AtomicReplace(var Target: Int64; Value: Int64): Int64; compilerproc;
function AtomicCompareExchange(var Target: ShortInt; Value, Expected: ShortInt): ShortInt; compilerproc;
function AtomicCompareExchange(var Target: SmallInt; Value, Expected: SmallInt): SmallInt; compilerproc;
function AtomicCompareExchange(var Target: LongInt; Value, Expected: LongInt): LongInt; compilerproc;
function AtomicCompareExchange(var Target: Int64; Value, Expected: Int64): Int64; compilerproc;
{$else}
function AtomicAdd(var Target: ShortInt; Value: ShortInt): ShortInt; compilerproc; intrinsic 'atomic_add';
function AtomicAdd(var Target: SmallInt; Value: SmallInt): SmallInt; compilerproc; intrinsic 'atomic_add';
function AtomicAdd(var Target: LongInt; Value: LongInt): LongInt; compilerproc; intrinsic 'atomic_add';
function AtomicAdd(var Target: Int64; Value: Int64): Int64; compilerproc; intrinsic 'atomic_add';
function AtomicReplace(var Target: ShortInt; Value: ShortInt): ShortInt; compilerproc; intrinsic 'atomic_exchange';
function AtomicReplace(var Target: SmallInt; Value: SmallInt): SmallInt; compilerproc; intrinsic 'atomic_exchange';
function AtomicReplace(var Target: LongInt; Value: LongInt): LongInt; compilerproc; intrinsic 'atomic_exchange';
function AtomicReplace(var Target: Int64; Value: Int64): Int64; compilerproc; intrinsic 'atomic_exchange';
function AtomicCompareExchange(var Target: ShortInt; Value, Expected: ShortInt): ShortInt; compilerproc; intrinsic 'atomic_compare_exchange';
function AtomicCompareExchange(var Target: SmallInt; Value, Expected: SmallInt): SmallInt; compilerproc; intrinsic 'atomic_compare_exchange';
function AtomicCompareExchange(var Target: LongInt; Value, Expected: LongInt): LongInt; compilerproc; intrinsic 'atomic_compare_exchange';
function AtomicCompareExchange(var Target: Int64; Value, Expected: Int64): Int64; compilerproc; intrinsic 'atomic_compare_exchange';
{$endif}
