{ The running program: its arguments, its stack and its end. }

type
  TCtrlBreakHandler = function(CtrlBreak: Boolean): Boolean;

const
  InitProc: CodePointer = nil;
  ExitProc: CodePointer = nil;
  ModuleIsLib: Boolean = False;
  ModuleIsPackage: Boolean = False;
  ModuleIsCpp: Boolean = False;

var
  ExitCode: LongInt; public name 'operatingsystem_result';
  IsLibrary: Boolean = False; public name 'operatingsystem_islibrary';
  IsConsole: Boolean = True; public name 'operatingsystem_isconsole';
  argc: LongInt; public name 'operatingsystem_parameter_argc';
  argv: PPChar; public name 'operatingsystem_parameter_argv';
{$ifndef WINDOWS}
  envp: PPChar; public name 'operatingsystem_parameter_envp';
{$endif}

threadvar
  StackBottom: Pointer;
  StackLength: SizeUInt;

function StackTop: Pointer;
function ParamCount: LongInt;
function ParamStr(L: LongInt): ShortString;
function GetProcessID: SizeUInt;

procedure AddExitProc(Proc: TProcedure);
procedure Halt(ErrNum: LongInt); noreturn;
procedure Halt; noreturn;

{ Returns the former handler, or Pointer(-1) on a system that has no such handlers. }
function SysSetCtrlBreakHandler(Handler: TCtrlBreakHandler): TCtrlBreakHandler;

{ Each makes a list of arguments that ends with nil, on the heap, with
  ReserveEntries unset places at its start. }
function ArrayStringToPPChar(const S: array of AnsiString; ReserveEntries: LongInt): PPChar;
function StringToPPChar(var S: AnsiString; ReserveEntries: Integer): PPChar;
function StringToPPChar(S: PChar; ReserveEntries: Integer): PPChar;

{$ifndef WINDOWS}
function Get_CmdLine: PChar;

property CmdLine: PChar read Get_CmdLine;
{$endif}
