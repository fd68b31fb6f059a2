{ %TARGET=win64 }
{ Each kind of fault becomes its exception and runs cleanups, in the first thread and in another. }
{$mode objfpc}{$H+}
uses
  Windows, SysUtils;

type
  TFault = (ReadNil, CallNil, DivideInteger, DivideFloat, Overflow, Invalid, DivideOnX87, Illegal, Privileged,
    Breakpoint, InPage, Custom);

  TTool = class(TInterfacedObject)
    destructor Destroy; override;
  end;

var
  Nowhere: PInteger = nil;
  Nothing: TProcedure = nil;
  Zero: Integer = 0;
  Naught: Double = 0;
  Huge: Double = 1e300;
  Sink: Double;

destructor TTool.Destroy;
begin
  Write(' tool');
end;

procedure Commit(Fault: TFault);
var
  Tool: IUnknown;
begin
  Tool := TTool.Create;
  try
    case Fault of
      ReadNil: Sink := Nowhere^;
      CallNil: Nothing();
      DivideInteger: Sink := 7 div Zero;
      DivideFloat: Sink := Huge / Naught;
      Overflow: Sink := Huge * Huge;
      Invalid: Sink := Sqrt(-Huge);
      DivideOnX87: asm fld1; fldz; fdivrp; fstp %st(0); fld1; fldz; fdivp; fwait end;
      Illegal: asm ud2 end;
      Privileged: asm hlt end;
      Breakpoint: DebugBreak;
      InPage: RaiseException(DWord(EXCEPTION_IN_PAGE_ERROR), 0, 0, nil);
      Custom: RaiseException($E0001234, 0, 0, nil);
    end;
    Write(Sink);
  finally
    Write(' finally');
  end;
end;

function CommitAll(Unused: Pointer): PtrInt;
var
  Fault: TFault;
begin
  for Fault in TFault do
    try
      Write(Fault, ':');
      Commit(Fault);
      WriteLn(' nothing');
    except
      on E: EExternalException do
        WriteLn(' ', E.Message, ' ', HexStr(E.ExceptionRecord^.ExceptionCode, 8));
      on E: EExternal do
        WriteLn(' ', E.ClassName);
    end;
  WriteLn('traps: ', HexStr(GetMXCSR and $1F80, 4));
  Flush(Output);
  Result := 0;
end;

{ Windows may report any SSE trap under one code. MXCSR tells which it was, among flags that are masked. }
procedure ReportAsMultiple(Flags: DWord);
const
  STATUS_FLOAT_MULTIPLE_TRAPS = $C00002B5;
var
  Control: DWord;
begin
  Control := GetMXCSR or Flags;
  try
    asm ldmxcsr Control end;
    RaiseException(STATUS_FLOAT_MULTIPLE_TRAPS, 0, 0, nil);
  except
    on E: Exception do
      WriteLn(E.ClassName);
  end;
end;

begin
  CommitAll(nil);
  WaitForThreadTerminate(BeginThread(@CommitAll), 0);
  ReportAsMultiple($01);
  ReportAsMultiple($04 or $02);
  ReportAsMultiple($08 or $20);
end.
