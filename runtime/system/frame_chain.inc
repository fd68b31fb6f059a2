{ The callers of a frame, by following frame pointers. A frame begins with its caller's
  frame and its return address. Inlining removes frames and optimised code may
  keep none, so every frame is checked to lie in the live part of the thread's
  stack before it is read: a trace may be short, but making one never faults. }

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
