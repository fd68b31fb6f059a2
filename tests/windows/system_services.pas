{ %TARGET=win64 }
{ Code pages, letter case and libraries need no unit on Windows. The output is fpc's. }
{$mode objfpc}{$H+}

type
  TWestern = type AnsiString(1252);
  TCyrillic = type AnsiString(866);

procedure Show(const Value: RawByteString);
var
  Symbol: Char;
begin
  Write(StringCodePage(Value), ':');
  for Symbol in Value do
    Write(' ', HexStr(Ord(Symbol), 2));
  WriteLn;
end;

function GetLastError: DWord; stdcall; external KernelDLL;
function GetOEMCP: DWord; stdcall; external KernelDLL;

const
  Mixed: UnicodeString = 'a'#$00E9#$0436#$20AC;
var
  Western: TWestern;
  Cyrillic: TCyrillic;
  Recoded: RawByteString;
  Kernel: TLibHandle;
  ProcessID: function: DWord; stdcall;
begin
  Western := Mixed;
  Show(Western);
  Cyrillic := Mixed;
  Show(Cyrillic);
  Show(UTF8Encode(UpCase(Mixed)));
  Show(UTF8Encode(LowerCase(UpCase(Mixed))));
  Recoded := 'plain';
  SetCodePage(Recoded, 37);
  Show(Recoded);
  SetCodePage(Recoded, CP_OEMCP);
  WriteLn(Recoded, ' ', StringCodePage(Recoded) = GetOEMCP);
  WriteLn(DefaultUnicodeCodePage, ' ', DefaultFileSystemCodePage);

  Kernel := LoadLibrary('kernel32');
  Pointer(ProcessID) := GetProcAddress(Kernel, 'GetCurrentProcessId');
  WriteLn(ProcessID() = GetProcessID, ' ', GetProcAddress(Kernel, 'Missing') = nil, ' ', UnloadLibrary(Kernel));
  WriteLn(LoadLibrary(Mixed) = NilHandle, ' ', GetLastError, ' ', GetLoadErrorStr <> '');
  WriteLn(HInstance = MainInstance, ' ', PChar(HInstance)[0], PChar(HInstance)[1], ' ', IsConsole);
end.
