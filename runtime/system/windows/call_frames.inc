{ The callers of a frame. Any address in a function's part of the stack stands for its frame.

  A routine here that is given a frame also mentions its own, so that it is never jumped to in place
  of being called, which would remove the frame that it is asked about. }

threadvar
  { The frame that starts the thread's Pascal code, and stops every exception. Nil where foreign code
    started the thread, or has called a DLL's routine. }
  RootFrame: Pointer;

function FindAnyCaller(Frame: Pointer; var Site: TCallSite): Boolean; noinline;
var
  Walk: TStackWalk;
begin
  Result := WalkPast(Walk, Frame) and (Walk.Context^.Rip <> nil);
  Site.Address := Walk.Context^.Rip;
  Site.Stack := Walk.Context^.Rsp;
end;

procedure Get_Caller_StackInfo(var FrameBP: Pointer; var Addr: CodePointer); noinline;
var
  Site: TCallSite;
begin
  NoteCallSite(Site);
  if (FrameBP > FrameAddress) and (FrameBP < Site.StackBase)
    and (LeaveOwnFrames(Site, FrameBP) or FindAnyCaller(FrameBP, Site)) then
  begin
    FrameBP := Site.Stack;
    Addr := Site.Address;
  end
  else
  begin
    FrameBP := nil;
    Addr := nil;
  end;
end;

function Get_Caller_Addr(FrameBP: Pointer; Addr: CodePointer): CodePointer;
begin
  if FrameBP < FrameAddress then
    Exit(nil);
  Get_Caller_StackInfo(FrameBP, Addr);
  Result := Addr;
end;

function Get_Caller_Frame(FrameBP: Pointer; Addr: CodePointer): Pointer;
begin
  if FrameBP < FrameAddress then
    Exit(nil);
  Get_Caller_StackInfo(FrameBP, Addr);
  Result := FrameBP;
end;

{ Above the root there is only Windows's start of a thread. }
function IsAboveRoot(Stack: Pointer): Boolean; inline;
begin
  Result := (RootFrame <> nil) and (Stack > RootFrame);
end;

function CollectAnyCallers(Frame: Pointer; Skip, Limit: SizeInt; Callers: PCodePointer): SizeInt; noinline;
var
  Walk: TStackWalk;
begin
  Result := 0;
  if WalkPast(Walk, Frame) then
    while (Result < Limit) and (Walk.Context^.Rip <> nil) and not IsAboveRoot(Walk.Context^.Rsp) do
    begin
      Dec(Skip);
      if Skip < 0 then
      begin
        Callers[Result] := Walk.Context^.Rip;
        Inc(Result);
      end;
      if not LeaveFrame(Walk) then
        Exit;
    end;
end;

{ Stores the return addresses from Frame outwards, and returns their number. }
function CollectCallers(Frame: Pointer; Skip, Limit: SizeInt; Callers: PCodePointer): SizeInt; noinline;
var
  Site: TCallSite;
  Passed: SizeInt;
begin
  Result := 0;
  NoteCallSite(Site);
  if (Frame < FrameAddress) or (Frame >= Site.StackBase) then
    Exit;
  Passed := 0;
  while Result < Limit do
  begin
    if not LeaveOwnFrame(Site) then
      Exit(CollectAnyCallers(Frame, Skip, Limit, Callers));
    if IsAboveRoot(Site.Stack) then
      Exit;
    Inc(Passed, Ord(Site.Stack > Frame));
    if (Site.Stack > Frame) and (Passed > Skip) then
    begin
      Callers[Result] := Site.Address;
      Inc(Result);
    end;
  end;
end;
