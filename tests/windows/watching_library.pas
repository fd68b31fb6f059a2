{ For library_lifetime. It tells the program what the loader tells it, and fails to start if asked to. }
library watching_library;
{$mode objfpc}{$H+}
uses
  Windows, SysUtils;

type
  TLast = class(TInterfacedObject)
    destructor Destroy; override;
  end;

var
  Last: IUnknown;
  Calls: Integer;

threadvar
  CallsInThread: Integer;

procedure Note(const Words: string);
begin
  SetEnvironmentVariable('NOTES', PChar(GetEnvironmentVariable('NOTES') + ' ' + Words));
end;

destructor TLast.Destroy;
begin
  Note('finalized');
end;

procedure ThreadStarts(Unused: PtrInt);
begin
  Note('thread' + IntToStr(DLLReason));
end;

procedure ThreadEnds(Unused: PtrInt);
begin
  Note('thread' + IntToStr(DLLReason) + '/' + IntToStr(CallsInThread));
end;

procedure Unloads(Unused: PtrInt);
begin
  Note('detach' + IntToStr(DLLReason));
end;

function Count: Integer; stdcall;
begin
  Inc(Calls);
  Inc(CallsInThread);
  Result := Calls;
end;

exports
  Count;

begin
  Note('attach' + IntToStr(DLLReason) + BoolToStr(IsLibrary, '', '?'));
  Last := TLast.Create;
  Dll_Thread_Attach_Hook := @ThreadStarts;
  Dll_Thread_Detach_Hook := @ThreadEnds;
  Dll_Process_Detach_Hook := @Unloads;
  ExceptProc := nil;
  Assign(StdErr, 'NUL');
  Rewrite(StdErr);
  case GetEnvironmentVariable('FAILURE') of
    'halt': Halt(3);
    'raise': Abort;
    'fault': PInteger(PtrUInt(Calls))^ := 1;
  end;
end.
