{ The end of a thread's stack. Touching the guard page there is an overflow, and uses the page up. Below
  it lies the guarantee: the room in which Windows and System deal with the overflow. }

const
  StackPageSize = 4096;
  UsualStackGuarantee = 64 * 1024;

function WinSetThreadStackGuarantee(var Size: DWord): LongBool; stdcall;
  external KernelDLL name 'SetThreadStackGuarantee';
function WinVirtualProtect(Start: Pointer; Size: SizeUInt; Protection: DWord; out Former: DWord): LongBool; stdcall;
  external KernelDLL name 'VirtualProtect';

threadvar
  StackGuardIsSpent: Boolean;

function StackGuardPlace: PByte;
const
  LeastGuarantee = 3 * StackPageSize;
var
  Highest: PByte;
  Guarantee: DWord = 0;
begin
  WinGetCurrentThreadStackLimits(Result, Highest);
  WinSetThreadStackGuarantee(Guarantee);
  if Guarantee < LeastGuarantee then
    Guarantee := LeastGuarantee;
  Inc(Result, Guarantee);
end;

{ The probes of a large frame start at the stack's limit, so that must lie above the guard. }
procedure PlaceStackGuard(Place: PByte);
const
  PAGE_GUARD = $100;
var
  Former: DWord;
begin
  if WinVirtualProtect(Place, StackPageSize, PAGE_READWRITE or PAGE_GUARD, Former) then
    ThreadBlock^.StackLimit := Place + StackPageSize;
  StackGuardIsSpent := False;
end;

{ A guarantee has no effect on a stack that is committed already, as all of Wine's are.
  The guard is not placed unless Room bytes lie above it. }
procedure GuaranteeStack(Room: SizeUInt);
var
  Guarantee: DWord;
  Place: PByte;
begin
  Guarantee := Smaller(PlatformMainStackSize div 8, UsualStackGuarantee);
  WinSetThreadStackGuarantee(Guarantee);
  Place := StackGuardPlace;
  if (ThreadBlock^.StackLimit <= Place) and (SPtr > Place + 4 * StackPageSize + Room) then
    PlaceStackGuard(Place);
end;

{ The part of the stack that can be used without an overflow. }
procedure NoteStackBounds;
begin
  StackBottom := StackGuardPlace + 4 * StackPageSize;
  StackLength := ThreadBlock^.StackBase - PByte(StackBottom);
end;
