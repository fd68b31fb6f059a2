{ Whether anything runs beside the calling thread. }

function WinSwitchToThread: LongBool; stdcall; external KernelDLL name 'SwitchToThread';

var
  { The optimiser sets this in a program that nothing can run beside. }
  RunsAlone: Boolean = False;

function PlatformHasOtherThreads: Boolean; inline;
begin
  Result := not RunsAlone and IsMultiThread;
end;

procedure PlatformYield;
begin
  WinSwitchToThread;
end;

function PlatformMainStackSize: SizeUInt;
begin
  Result := 16 * 1024 * 1024;
end;
