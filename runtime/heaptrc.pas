{ Reports, when the program ends, the heap blocks that were never freed and where
  each was allocated. It also catches a block that is freed twice, freed with the
  wrong size, or written past its end. -gh adds this unit before all others. }
unit HeapTrc;

{$mode objfpc}
{$H-,I-,Q-,R-}

interface

type
  TFillExtraInfoProc = procedure(P: Pointer);
  TDisplayExtraInfoProc = procedure(var PText: Text; P: Pointer);

const
  TraceSize = 16;

  { Whether the report is written at the end. }
  UseHeapTrace: Boolean = True;
  GlobalSkipIfNoLeaks: Boolean = False;
  { If not, every block's end is checked whenever any is freed. }
  QuickTrace: Boolean = True;
  HaltOnError: Boolean = True;
  { Makes a leak end the program with status 203. }
  HaltOnNotReleased: Boolean = False;
  { Never reuses memory, so that a second free can say where the block came from. }
  KeepReleased: Boolean = False;
  PrintLeakedBlock: Boolean = False;
  PrintFaultyBlock: Boolean = False;
  MaxPrintedBlockLength: Integer = 128;
  { Programs set these for Free Pascal's unit. This one always guards a block's end. }
  Add_Tail: Boolean = True;
  Tail_Size: LongInt = SizeOf(PtrUInt);
  UseCrc: Boolean = True;

procedure DumpHeap;
procedure DumpHeap(SkipIfNoLeaks: Boolean);
{ Gives each later block Size bytes for the program's own notes. }
procedure SetHeapExtraInfo(Size: PtrUInt; FillProc: TFillExtraInfoProc; DisplayProc: TDisplayExtraInfoProc);
procedure SetHeapTraceOutput(const Name: ShortString); overload;
procedure SetHeapTraceOutput(var ATextOutput: Text); overload;
{ A run-time error if P is nil, or lies in a freed block that KeepReleased kept. }
procedure CheckPointer(P: Pointer);

implementation

const
  BucketCount = 1 shl 16;
  Guard: array[0..7] of Byte = ($DE, $AD, $BE, $EF, $DE, $AD, $BE, $EF);
  FreedFiller = $F0;
  InvalidPointer = 204;

type
  { The program's bytes follow it, then the guard, then any notes. }
  PBlock = ^TBlock;
  TBlock = record
    NextInBucket, Older, Newer: PBlock;
    Size: PtrUInt;
    DisplayNotes: TDisplayExtraInfoProc;
    IsFreed: Boolean;
    CallerCount: SizeInt;
    Callers: array[0..TraceSize - 1] of CodePointer;
  end;

  TTally = record
    Blocks, Bytes, RoundedBytes: QWord;
  end;

const
  HeaderSize = (SizeOf(TBlock) + 15) and not 15;

var
  Heap: TMemoryManager;
  Buckets: array[0..BucketCount - 1] of PBlock;
  Newest: PBlock;
  Allocated, Freed: TTally;
  { Some blocks are older than this unit, so an unknown one is no error. }
  StartedLate: Boolean;
  IsBusy: LongInt;
  Report: PText;
  ReportFile: Text;
  NotesSize: PtrUInt;
  FillNotes: TFillExtraInfoProc;
  DisplayNotes: TDisplayExtraInfoProc;

{$I heaptrc/blocks.inc}
{$I heaptrc/reports.inc}
{$I heaptrc/manager.inc}

procedure SetHeapExtraInfo(Size: PtrUInt; FillProc: TFillExtraInfoProc; DisplayProc: TDisplayExtraInfoProc);
begin
  NotesSize := Size;
  FillNotes := FillProc;
  DisplayNotes := DisplayProc;
end;

procedure CheckPointer(P: Pointer);
var
  Block: PBlock;
begin
  if P = nil then
    RunError(InvalidPointer);
  Lock;
  Block := Newest;
  while (Block <> nil) and (PtrUInt(P - Content(Block)) >= Block^.Size) do
    Block := Block^.Older;
  Unlock;
  if (Block <> nil) and Block^.IsFreed then
    RunError(InvalidPointer);
end;

initialization
  InstallTracer;
finalization
  if UseHeapTrace then
    DumpHeap;
  if HaltOnNotReleased and (Allocated.Blocks <> Freed.Blocks) and (ExitCode = 0) then
    ExitCode := 203;
  CloseReport;
end.
