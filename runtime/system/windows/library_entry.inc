{ The entry of a DLL. }

function EnterLibrary(Instance: THandle; Reason: LongWord; Reserved: Pointer; Table: PProgramTable): LongBool; noinline;
begin
  Result := True;
  if Reason = 0 then
    StopSystem;
  if Reason <> 1 then
    Exit;
  IsLibrary := True;
  ModuleIsLib := True;
  InitLibraryHeap;
  StartWindowsSystem(Table, FrameAddress);
  KeepFloatMode;
  InitializeUnits;
  Table^.Main();
end;
