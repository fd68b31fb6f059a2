{ %TARGET=linux }
{ A callback on a C library's thread writes to StdOut or StdErr before it has used Output. }
{$mode objfpc}{$H+}
uses CThreads, SysUtils;
function pthread_create(out Thread: PtrUInt; Attributes, Start, Argument: Pointer): LongInt; cdecl; external 'c';
function pthread_join(Thread: PtrUInt; Outcome: Pointer): LongInt; cdecl; external 'c';

var
  Outcome: string;

function Callback(Kind: Pointer): Pointer; cdecl;
begin
  Outcome := 'no exception';
  try
    case PtrUInt(Kind) of
      0: WriteLn(StdOut, 'to StdOut');
      1: WriteLn(StdErr, 'to StdErr');
      2: Flush(Output);
      3: WriteLn('ThreadID is set: ', ThreadID = GetCurrentThreadId);
    end;
  except
    on E: Exception do Outcome := E.ClassName;
  end;
  Result := nil;
end;

var
  Thread, Kind: PtrUInt;
begin
  IsMultiThread := True;
  for Kind := 0 to 3 do
  begin
    pthread_create(Thread, nil, @Callback, Pointer(Kind));
    pthread_join(Thread, nil);
    WriteLn(Kind, ': ', Outcome);
    Flush(Output);
  end;
end.
