{$mode delphi}
uses SysUtils, Reflection;

type
  ILog = interface
    ['{6B1F0C52-3D7A-4E19-9A40-52C7E1B8D301}']
    function Name: string;
  end;
  TLog = class(TInterfacedObject, ILog)
    function Name: string;
  end;
  TRights = set of (CanRead, CanWrite, CanRun);
  TService = class
  private
    FLog: ILog;
    procedure SetLog(const Value: ILog);
  public
    Failure: Exception;
    Rights: TRights;
    Letters: set of Char;
    property Log: ILog read FLog write SetLog;
  end;

function TLog.Name: string;
begin
  Result := 'log';
end;

procedure TService.SetLog(const Value: ILog);
begin
  WriteLn('given ', Value.Name);
  FLog := Value;
end;

procedure Refused(Action: TProc);
begin
  try
    Action();
  except
    on EInvalidCast do
      WriteLn('refused');
  end;
end;

begin
  var Service := TService.Create;
  var Kind := ReflectType(Service);
  var Log: IInterface := TLog.Create;
  var Other: IInterface := TInterfacedObject.Create;
  Kind.Member('Log').SetInterface(Service, Log);
  WriteLn((Kind.Member('Log').GetInterface(Service) as ILog).Name);
  Kind.Member('Failure').SetObject(Service, EAbort.Create('stop'));
  WriteLn(Kind.Member('Failure').GetObject(Service).ClassName, ' ', Service.Failure.Message);
  Kind.Member('Rights').SetInteger(Service, 5);
  WriteLn(Service.Rights = [CanRead, CanRun], ' ', Kind.Member('Rights').GetInteger(Service));
  Refused(procedure begin Kind.Member('Log').SetInterface(Service, Other) end);
  Refused(procedure begin Kind.Member('Failure').SetObject(Service, Service) end);
  Refused(procedure begin Kind.Member('Letters').GetInteger(Service) end);
  Service.Failure.Free;
  Service.Free;
end.
