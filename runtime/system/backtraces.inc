{ Back traces, by following frame pointers. A frame begins with its caller's
  frame and its return address. Inlining removes frames and optimised code may
  keep none, so every frame is checked to lie in the live part of the thread's
  stack before it is read: a trace may be short, but making one never faults. }

function StackTop: Pointer;
begin
  Result := StackBottom + StackLength;
end;

function IsFrame(Frame: Pointer): Boolean;
begin
{$ifdef EMBEDDED}
  { Frames are not chained there. }
  Result := False;
{$else}
  Result := (Frame >= SPtr) and (Frame >= StackBottom) and (Frame < StackTop)
    and (PtrUInt(Frame) mod SizeOf(Pointer) = 0);
{$endif}
end;

function Get_PC_Addr: CodePointer; noinline;
begin
  Result := ReturnAddress;
end;

function Get_Caller_Addr(FrameBP: Pointer; Addr: CodePointer): CodePointer;
begin
  if IsFrame(FrameBP) then
    Result := PCodePointer(FrameBP)[1]
  else
    Result := nil;
end;

function Get_Caller_Frame(FrameBP: Pointer; Addr: CodePointer): Pointer;
begin
  if IsFrame(FrameBP) and (PPointer(FrameBP)^ > FrameBP) then
    Result := PPointer(FrameBP)^
  else
    Result := nil;
end;

procedure Get_Caller_StackInfo(var FrameBP: Pointer; var Addr: CodePointer);
begin
  Addr := Get_Caller_Addr(FrameBP);
  FrameBP := Get_Caller_Frame(FrameBP);
end;

{ Stores the return addresses from Frame outwards, and returns their number. }
function CollectCallers(Frame: Pointer; Skip, Limit: SizeInt; Callers: PCodePointer): SizeInt;
var
  Address: CodePointer;
begin
  Result := 0;
  while Result < Limit do
  begin
    Get_Caller_StackInfo(Frame, Address);
    if Address = nil then
      Exit;
    Dec(Skip);
    if Skip < 0 then
    begin
      Callers[Result] := Address;
      Inc(Result);
    end;
  end;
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
