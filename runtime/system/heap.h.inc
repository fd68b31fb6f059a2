{ The heap, and the manager record through which a program can replace it. }

type
  TFPCHeapStatus = record
    MaxHeapSize: PtrUInt;
    MaxHeapUsed: PtrUInt;
    CurrHeapSize: PtrUInt;
    CurrHeapUsed: PtrUInt;
    CurrHeapFree: PtrUInt;
  end;

  THeapStatus = record
    TotalAddrSpace: Cardinal;
    TotalUncommitted: Cardinal;
    TotalCommitted: Cardinal;
    TotalAllocated: Cardinal;
    TotalFree: Cardinal;
    FreeSmall: Cardinal;
    FreeBig: Cardinal;
    Unused: Cardinal;
    Overhead: Cardinal;
    HeapErrorCode: Cardinal;
  end;

  PMemoryManager = ^TMemoryManager;
  TMemoryManager = record
    NeedLock: Boolean;
    GetMem: function(Size: PtrUInt): Pointer;
    FreeMem: function(P: Pointer): PtrUInt;
    FreeMemSize: function(P: Pointer; Size: PtrUInt): PtrUInt;
    AllocMem: function(Size: PtrUInt): Pointer;
    ReAllocMem: function(var P: Pointer; Size: PtrUInt): Pointer;
    MemSize: function(P: Pointer): PtrUInt;
    InitThread: procedure;
    DoneThread: procedure;
    RelocateHeap: procedure;
    GetHeapStatus: function: THeapStatus;
    GetFPCHeapStatus: function: TFPCHeapStatus;
  end;

const
  { Programs set these to tune Free Pascal's heap. This one does not read them. }
  MaxKeptOSChunks: DWord = 4;
  GrowHeapSizeSmall: PtrUInt = 32 * 1024;
  GrowHeapSize1: PtrUInt = 256 * 1024;
  GrowHeapSize2: PtrUInt = 1024 * 1024;

var
  ReturnNilIfGrowHeapFails: Boolean;

procedure GetMemoryManager(var MemMgr: TMemoryManager);
procedure SetMemoryManager(const MemMgr: TMemoryManager);
function IsMemoryManagerSet: Boolean;

procedure GetMem(out P: Pointer; Size: PtrUInt);
function GetMem(Size: PtrUInt): Pointer;
procedure GetMemory(out P: Pointer; Size: PtrUInt);
function GetMemory(Size: PtrUInt): Pointer; cdecl;
function AllocMem(Size: PtrUInt): Pointer;
procedure FreeMem(P: Pointer; Size: PtrUInt);
function FreeMem(P: Pointer): PtrUInt;
procedure FreeMemory(P: Pointer; Size: PtrUInt);
function FreeMemory(P: Pointer): PtrUInt; cdecl;
function ReAllocMem(var P: Pointer; Size: PtrUInt): Pointer;
function ReAllocMemory(P: Pointer; Size: PtrUInt): Pointer; cdecl;
function MemSize(P: Pointer): PtrUInt;
function GetHeapStatus: THeapStatus;
function GetFPCHeapStatus: TFPCHeapStatus;

{ The built-in heap, whichever manager is set. }
function SysGetMem(Size: PtrUInt): Pointer;
function SysAllocMem(Size: PtrUInt): Pointer;
function SysFreeMem(P: Pointer): PtrUInt;
function SysFreeMemSize(P: Pointer; Size: PtrUInt): PtrUInt;
function SysMemSize(P: Pointer): PtrUInt;
function SysTryResizeMem(var P: Pointer; Size: PtrUInt): Boolean;
function SysReAllocMem(var P: Pointer; Size: PtrUInt): Pointer;
function SysGetHeapStatus: THeapStatus;
function SysGetFPCHeapStatus: TFPCHeapStatus;
