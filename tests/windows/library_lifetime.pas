{ %TARGET=win64 }
{ %LIBRARY=watching_library }
{ A DLL starts afresh each time it is loaded, hears of threads, and may fail to start without harming its host. }
{$mode objfpc}{$H+}
uses
  Windows, SysUtils;

var
  Count: function: Integer; stdcall;

function CallTwice(Unused: Pointer): PtrInt;
begin
  Count();
  Result := Count();
end;

procedure Load(const Failure: string);
var
  Module: HMODULE;
begin
  SetEnvironmentVariable('NOTES', ':');
  SetEnvironmentVariable('FAILURE', PChar(Failure));
  Module := LoadLibrary('watching_library.dll');
  if Module = 0 then
    Write('error ', GetLastError)
  else
  begin
    Pointer(Count) := GetProcAddress(Module, 'Count');
    WaitForThreadTerminate(BeginThread(@CallTwice), 0);
    Write(Count(), ' calls');
    FreeLibrary(Module);
  end;
  WriteLn(' with ', Failure, GetEnvironmentVariable('NOTES'));
end;

begin
  Load('none');
  Load('none');
  Load('halt');
  Load('raise');
  Load('fault');
  Load('none');
end.
