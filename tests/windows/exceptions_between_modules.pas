{ %TARGET=win64 }
{ %LIBRARY=raising_library }
{ Exceptions and faults pass between a program and a DLL, both ways. Each module's cleanups run once, in order. }
{$mode objfpc}{$H+}
uses
  SysUtils;

procedure Connect(Speaker: Pointer); stdcall; external 'raising_library';
function Escape(Way: Integer): Integer; stdcall; external 'raising_library';
procedure CatchFrom(Callback: TProcedure); stdcall; external 'raising_library';
procedure PassThrough(Callback: TProcedure); stdcall; external 'raising_library';
function IsIdle: Boolean; stdcall; external 'raising_library';

type
  EHost = class(Exception)
    destructor Destroy; override;
  end;

  TTool = class(TInterfacedObject)
    destructor Destroy; override;
  end;

var
  Nowhere: PInteger = nil;

destructor EHost.Destroy;
begin
  WriteLn('  host frees ', Message);
  inherited;
end;

destructor TTool.Destroy;
begin
  WriteLn('  tool');
end;

procedure Say(Words: PChar); stdcall;
begin
  WriteLn('  ', Words);
end;

procedure RaiseOwn;
var
  Tool: IUnknown;
begin
  Tool := TTool.Create;
  raise EHost.Create('its exception');
end;

procedure Fault;
var
  Tool: IUnknown;
begin
  Tool := TTool.Create;
  try
    Nowhere^ := 1;
  finally
    try
      Abort;
    except
      WriteLn('  host''s finally');
    end;
  end;
end;

procedure FaultInHandler;
begin
  try
    raise EHost.Create('the first');
  except
    Fault;
  end;
end;

procedure RaiseInFinally;
begin
  try
    Fault;
  finally
    raise EHost.Create('the second');
  end;
end;

procedure Nest;
begin
  try
    PassThrough(@RaiseOwn);
  finally
    WriteLn('  host''s outer finally');
  end;
end;

var
  Way: Integer;
begin
  Connect(@Say);
  for Way := 0 to 3 do
    try
      WriteLn('escape ', Way);
      Escape(Way);
    except
      on E: Exception do
        WriteLn('  host''s own ', E.ClassName);
    else
      WriteLn('  foreign ', ExceptObject.ClassName);
    end;
  WriteLn('pass through');
  try
    PassThrough(@RaiseOwn);
  except
    on E: EHost do
      WriteLn('  host caught ', E.Message);
  end;
  WriteLn('raise');
  CatchFrom(@RaiseOwn);
  WriteLn('fault');
  CatchFrom(@Fault);
  WriteLn('fault in a handler');
  CatchFrom(@FaultInHandler);
  WriteLn('raise in a finally block');
  CatchFrom(@RaiseInFinally);
  WriteLn('nested');
  CatchFrom(@Nest);
  WriteLn('idle: ', IsIdle, ' ', RaiseList = nil);
  try
    RaiseOwn;
  except
    WriteLn('  still catching');
  end;
end.
