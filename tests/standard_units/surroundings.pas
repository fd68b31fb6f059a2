{ %SKIPTARGET=win64 }
{ The program's name, arguments and environment, and its hooks. }
program surroundings;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

function OwnName: string;
begin
  Result := 'named';
end;

function Agrees: Boolean;
begin
  WriteLn('asked to end');
  Result := True;
end;

function Scratch(Global: Boolean): string;
begin
  Result := '/no/such';
end;

procedure Ring;
begin
  WriteLn('rung');
end;

var
  Owned: TObject;
  Block: Pointer;
  Loose: file;
  Buffer: array[0..63] of Char;
begin
  Show('switches', [FindCmdLineSwitch('x'), FindCmdLineSwitch('x', True), FindCmdLineSwitch('x', ['+'], False)]);
  Show('environment', [GetEnvironmentVariable(AnsiString('NO_SUCH')),
    GetEnvironmentVariable(UnicodeString('NO_SUCH')), GetEnvironmentString(GetEnvironmentVariableCount + 1)]);
  Show('unnamed', [VendorName, GetModuleName(0)]);
  OnGetVendorName := @OwnName;
  OnGetApplicationName := @OwnName;
  Show('named', [VendorName, ApplicationName, ExtractFileName(GetAppConfigFile(True))]);
  OnGetTempDir := @Scratch;
  Show('temporary', [GetTempDir, GetTempFileName <> '', GetTempFileName('/no', 'a'),
    Int64(GetTempFileName('/no', 'b', 7, Buffer)), PChar(Buffer)]);
  AddTerminateProc(@Agrees);
  Show('may end', [CallTerminateProcs]);
  OnBeep := @Ring;
  Beep;
  Owned := TObject.Create;
  FreeAndNil(Owned);
  Block := GetMem(4);
  FreeMemAndNil(Block);
  Assign(Loose, 'unopened');
  Show('released', [Owned, Block, GetFileHandle(Loose), specialize IfThen<string>(False, 'yes', 'no')]);
  try
    ExecuteProcess('/no/such/program', 'argument');
  except
    ShowFailure;
  end;
end.
