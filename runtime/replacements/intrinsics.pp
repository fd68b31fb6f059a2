{ The processor's hint that a loop waits for another thread. Classes calls it in TThread.SpinWait.
  A barrier serves as well: it takes a moment, and keeps the loop from being optimised away. }
unit Intrinsics;

interface

{$macro on}
{$if defined(CPUAARCH64)}
  {$define SpinHint := fpc_aarch64_yield}
{$elseif defined(CPUARM)}
  {$define SpinHint := fpc_arm_yield}
{$else}
  {$define SpinHint := fpc_riscv_pause}
{$endif}

procedure SpinHint;

implementation

procedure SpinHint;
begin
  ReadWriteBarrier;
end;

end.
