{ A safecall routine turns an exception into a status, which its caller checks. }
{ %CPU=x86_64,i386 }
{$mode objfpc}{$H+}
type
  TService = class
    function Half(N: LongInt): LongInt; safecall;
    function SafeCallException(Raised: TObject; Address: CodePointer): HResult; override;
  end;

function TService.Half(N: LongInt): LongInt; safecall;
begin
  if Odd(N) then
    raise TObject.Create;
  Result := N div 2;
end;

function TService.SafeCallException(Raised: TObject; Address: CodePointer): HResult;
begin
  WriteLn('caught ', Raised.ClassName);
  Result := -5;
end;

procedure Report(Status: HResult; Address: Pointer);
begin
  WriteLn('status ', Status);
  Halt(0);
end;

var
  Service: TService;
begin
  SafeCallErrorProc := @Report;
  Service := TService.Create;
  WriteLn(Service.Half(8));
  Service.Half(7);
end.
