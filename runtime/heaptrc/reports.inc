{ What is written about leaks and faults. Lazarus's leak viewer reads these words. }

function ReportText: PText;
begin
  Result := Report;
  if Result = nil then
    Result := @StdErr;
end;

procedure CloseReport;
begin
  if Report = @ReportFile then
    Close(ReportFile);
  Report := nil;
end;

procedure SetHeapTraceOutput(var ATextOutput: Text);
begin
  CloseReport;
  Report := @ATextOutput;
end;

procedure SetHeapTraceOutput(const Name: ShortString);
begin
  CloseReport;
  Assign(ReportFile, Name);
  Append(ReportFile);
  if IOResult <> 0 then
    Rewrite(ReportFile);
  if IOResult = 0 then
    Report := @ReportFile
  else
    WriteLn(StdErr, 'heaptrc cannot write to ', Name, ', and reports here instead.');
end;

procedure WriteBytes(Block: PBlock);
var
  Index: SizeInt = 0;
begin
  Write(ReportText^, 'Block content:');
  while (PtrUInt(Index) < Block^.Size) and (Index < MaxPrintedBlockLength) do
  begin
    Write(ReportText^, ' ', HexStr(PByte(Content(Block))[Index], 2));
    Inc(Index);
  end;
  WriteLn(ReportText^);
end;

procedure WriteOrigin(Block: PBlock; WithBytes: Boolean);
var
  Index: SizeInt;
begin
  WriteLn(ReportText^, 'Call trace for block $', HexStr(Content(Block)), ' size ', Block^.Size);
  if WithBytes then
    WriteBytes(Block);
  for Index := 0 to Block^.CallerCount - 1 do
    WriteLn(ReportText^, BacktraceStrFunc(Block^.Callers[Index]));
  if Assigned(Block^.DisplayNotes) then
    Block^.DisplayNotes(ReportText^, Notes(Block));
end;

{ Block is nil if P is not one. }
procedure ReportFault(P: Pointer; Block: PBlock; const Fault: ShortString);
begin
  WriteLn(ReportText^, 'Marked memory at $', HexStr(P), ' ', Fault);
  Dump_Stack(ReportText^, 1);
  if Block <> nil then
    WriteOrigin(Block, PrintFaultyBlock);
  if HaltOnError then
  begin
    UseHeapTrace := False;
    Halt(1);
  end;
end;

procedure DumpHeap(SkipIfNoLeaks: Boolean);
var
  Block: PBlock;
begin
  if SkipIfNoLeaks and (Allocated.Blocks = Freed.Blocks) then
    Exit;
  InOutRes := 0;
  WriteLn(ReportText^, 'Heap dump by heaptrc unit of ', System.ParamStr(0));
  WriteLn(ReportText^, Allocated.Blocks, ' memory blocks allocated : ', Allocated.Bytes, '/', Allocated.RoundedBytes);
  WriteLn(ReportText^, Freed.Blocks, ' memory blocks freed     : ', Freed.Bytes, '/', Freed.RoundedBytes);
  WriteLn(ReportText^, Allocated.Blocks - Freed.Blocks, ' unfreed memory blocks : ', Allocated.Bytes - Freed.Bytes);
  Block := Newest;
  while Block <> nil do
  begin
    if not Block^.IsFreed then
      WriteOrigin(Block, PrintLeakedBlock);
    Block := Block^.Older;
  end;
  Flush(ReportText^);
end;

procedure DumpHeap;
begin
  DumpHeap(GlobalSkipIfNoLeaks);
end;
