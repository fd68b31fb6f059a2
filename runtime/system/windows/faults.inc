{ Hardware faults. }

function HandleFrame(Fault, Frame, Context, Dispatcher: Pointer): LongInt; stdcall; [public, alias: 'WAGER_FRAME_HANDLER'];
begin
  Result := 1;
end;

procedure PlatformCatchFaults;
begin
end;
