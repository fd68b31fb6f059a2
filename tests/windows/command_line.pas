{ %TARGET=win64 }
{ The program starts itself with a command line of its own making. The output is fpc's. }
{$mode objfpc}{$H+}
uses Windows;

const
  Line = '"my name"   inside a""b "c d"'#9'"" ''e f'' "g"h "i\" j\\k "open end';
var
  Start: TStartupInfo;
  Child: TProcessInformation;
  Index: LongInt;
  Status: DWord;
begin
  if ParamStr(1) = 'inside' then
  begin
    for Index := 1 to ParamCount + 1 do
      WriteLn('[', ParamStr(Index), ']');
    WriteLn(StrPas(CmdLine) = Line, ' ', argv[argc] = nil, ' ', Copy(ParamStr(0), 2, 2));
    Halt(70000);
  end;
  Start := Default(TStartupInfo);
  Start.cb := SizeOf(Start);
  Start.dwFlags := STARTF_USESTDHANDLES;
  Start.hStdOutput := StdOutputHandle;
  CreateProcess(argv[0], Line, nil, nil, True, 0, nil, nil, Start, Child);
  WaitForSingleObject(Child.hProcess, INFINITE);
  GetExitCodeProcess(Child.hProcess, Status);
  WriteLn('exit code ', Status);
end.
