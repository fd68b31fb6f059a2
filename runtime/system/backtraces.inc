{ Back traces, and their text. }

function StackTop: Pointer;
begin
  Result := StackBottom + StackLength;
end;

function Get_PC_Addr: CodePointer; noinline;
begin
  Result := ReturnAddress;
end;

function CaptureBacktrace(SkipFrames, Count: SizeInt; Frames: PCodePointer): SizeInt; noinline;
begin
  Result := CollectCallers(FrameAddress, SkipFrames, Count, Frames);
end;

function SysBacktraceStr(Addr: CodePointer): ShortString;
begin
  Result := '  $' + HexStr(Addr);
end;

procedure WriteCallers(var F: Text; Callers: PCodePointer; Count: SizeInt);
var
  I: SizeInt;
begin
  for I := 0 to Count - 1 do
    WriteLn(F, BacktraceStrFunc(Callers[I]));
end;

procedure WriteStack(var F: Text; Frame: Pointer; Skip: SizeInt);
var
  Callers: array[0..255] of CodePointer;
begin
  WriteCallers(F, @Callers[0], CollectCallers(Frame, Skip, Smaller(Max_Frame_Dump, Length(Callers)), @Callers[0]));
end;

procedure Dump_Stack(var F: Text; FP: Pointer; Addr: CodePointer);
begin
  WriteStack(F, FP, 0);
end;

procedure Dump_Stack(var F: Text; SkipFrames: LongInt); noinline;
begin
  WriteStack(F, FrameAddress, SkipFrames);
end;

procedure DumpExceptionBacktrace(var F: Text);
var
  Raised: PExceptObject;
begin
  Raised := RaiseList;
  if Raised = nil then
    Exit;
  WriteLn(F, BacktraceStrFunc(Raised^.Addr));
  WriteCallers(F, Raised^.Frames, Raised^.FrameCount);
end;
