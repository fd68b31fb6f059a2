{ A Python program's start and end, and its floating-point settings. Only x86
  traps at all. Pascal's settings are System's defaults, which masking leaves alone. }

threadvar
  AreTrapsMasked: Boolean;

{$if defined(CPUX86_64) or defined(CPUI386)}
procedure LoadX87Control(ControlWord: Word); intrinsic 'set_x87_control';
procedure LoadFloatControl(ControlWord: LongWord); intrinsic 'set_float_control';
procedure ClearX87Status; intrinsic 'clear_x87_status';
{$endif}

procedure MaskTraps;
const
  AllX87Masks = $3F;
  AllSseMasks = $1F80;
begin
  AreTrapsMasked := True;
{$if defined(CPUX86_64) or defined(CPUI386)}
  LoadX87Control(Default8087CW or AllX87Masks);
  LoadFloatControl(AllSseMasks);
{$endif}
end;

procedure UnmaskTraps;
begin
  AreTrapsMasked := False;
{$if defined(CPUX86_64) or defined(CPUI386)}
  ClearX87Status;
  LoadX87Control(Default8087CW);
  LoadFloatControl(DefaultMXCSR);
{$endif}
end;

class operator TMaskedTraps.Initialize(var Guard: TMaskedTraps);
begin
  Guard.WasMasked := AreTrapsMasked;
  if not Guard.WasMasked then
    MaskTraps;
end;

class operator TMaskedTraps.Finalize(var Guard: TMaskedTraps);
begin
  if not Guard.WasMasked then
    UnmaskTraps;
end;

{$ifdef UNIX}
var
  OutputBuffer: array[0..16383] of Byte;
{$endif}

procedure StartProgram;
begin
  MaskTraps;
{$ifdef UNIX}
  Flush(Output);
  SetTextBuf(Output, OutputBuffer);
{$endif}
end;

procedure SetExitCode(Code: Int64);
begin
  ExitCode := Code and $FF;
end;

procedure ReportFailure(const Message: string);
begin
  FlushText(@Output);
  WriteText(@StdErr, JoinTwo(Message, #10));
  ExitCode := 1;
end;

function CountArguments: Int64;
begin
  Result := argc;
end;

function Argument(Index: Int64): string;
begin
  Result := TextOf(argv[Index], Length(argv[Index]));
end;
