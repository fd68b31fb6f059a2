{ Puts routine names and source lines into back traces. -g and -gl add this unit.

  It maps the program's or a library's file, and reads names from the symbol table
  and lines from the DWARF line table. It takes nothing from the heap, which may be
  what has failed. }
unit LineInfo;

{$mode objfpc}
{$modeswitch advancedrecords}
{$H-,Q-,R-}

interface

{ Addr is a return address: it stands for the instruction before it. }
function GetLineInfo(Addr: PtrUInt; var Func, Source: ShortString; var Line: LongInt): Boolean;
function StabBackTraceStr(Addr: CodePointer): ShortString;
procedure CloseStabs;

var
  { If not, the file is mapped anew for each address. }
  AllowReuseOfLineInfoData: Boolean = True;

implementation

{$I lineinfo/image.inc}
{$ifdef WINDOWS}
  {$I lineinfo/pe.inc}
{$else}
  {$I lineinfo/elf.inc}
{$endif}
{$I lineinfo/line_table.inc}

function GetLineInfo(Addr: PtrUInt; var Func, Source: ShortString; var Line: LongInt): Boolean;
begin
  Func := '';
  Source := '';
  Line := 0;
  if not MapModuleAt(Addr - 1) then
    Exit(False);
  Dec(Addr, ImageBias);
  Func := RoutineAt(Addr - 1);
  Result := (Func <> '') and FindLine(SectionNamed('.debug_line'), Addr - 1, Source, Line);
  if not AllowReuseOfLineInfoData then
    UnmapModule;
end;

function StabBackTraceStr(Addr: CodePointer): ShortString;
var
  Func, Source, Number: ShortString;
  Line: LongInt;
  HasLine: Boolean;
begin
  HasLine := GetLineInfo(PtrUInt(Addr), Func, Source, Line);
  Result := SysBacktraceStr(Addr);
  if Func <> '' then
    Result := Result + '  ' + Func;
  Str(Line, Number);
  if HasLine then
    Result := Result + ',  line ' + Number + ' of ' + Source;
end;

procedure CloseStabs;
begin
  UnmapModule;
end;

initialization
  BacktraceStrFunc := @StabBackTraceStr;
finalization
  UnmapModule;
end.
