{ %TARGET=win64 }
{ %OPT=-gl }
{ Back traces have names and lines wherever the program is loaded, and go on through Windows's frames. }
program back_traces;
{$mode objfpc}{$H+}
uses
  SysUtils;

procedure qsort(Items: Pointer; Count, Size: SizeUInt; Compare: Pointer); cdecl; external 'ucrtbase.dll';

var
  Nowhere: PInteger = nil;
  Calls: Integer;

procedure Show(Address: CodePointer);
var
  Line: string;
begin
  Line := BackTraceStrFunc(Address);
  if Pos('back_traces.pas', Line) > 0 then
    WriteLn('  ', Copy(Line, Pos('back_traces.', Line), MaxInt));
end;

procedure ShowException;
var
  Index: Integer;
begin
  WriteLn(ExceptObject.ClassName);
  Show(ExceptAddr + Ord(ExceptObject is EExternal));
  for Index := 0 to ExceptFrameCount - 1 do
    Show(ExceptFrames[Index]);
end;

procedure Blame; noinline;
begin
  raise EConvertError.Create('blamed') at Get_Caller_Addr(Get_Frame), Get_Caller_Frame(Get_Frame);
end;

procedure Capture; noinline;
var
  Callers: array[0..15] of CodePointer;
  Index: Integer;
begin
  WriteLn('captured');
  for Index := 0 to CaptureBacktrace(0, Length(Callers), @Callers[0]) - 1 do
    Show(Callers[Index]);
end;

procedure Act(Way: Integer); noinline;
var
  Room: array[0..999999] of Byte;
begin
  FillChar(Room, Calls, 1);
  case Way of
    0: raise Exception.Create('plain');
    1: Nowhere^ := Room[0];
    2: Blame;
    3: Capture;
  end;
  Inc(Calls, Room[0]);
end;

function Compare(Left, Right: PInteger): Integer; cdecl;
begin
  Act(Left^);
  Result := Calls;
end;

var
  Way: Integer;
  Items: array[0..1] of Integer;
begin
  Calls := 1;
  for Way := 0 to 3 do
    try
      Act(Way);
    except
      ShowException;
    end;
  for Way := 0 to 3 do
    try
      FillDWord(Items, 2, Way);
      qsort(@Items, 2, SizeOf(Integer), @Compare);
    except
      ShowException;
    end;
end.
