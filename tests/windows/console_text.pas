{ %TARGET=win64 }
{ A console shows and hands over characters that its code page lacks. Bytes stay its own. The
  program runs again in a hidden console, where it types, reads the screen and presses Ctrl-C. }
{$mode objfpc}{$H+}
uses Windows;

var
  Log: Text;
  Pressed: THandle;

procedure Show(const Name: string; const Value: UnicodeString);
var
  Symbol: WideChar;
begin
  Write(Log, Name, ':');
  for Symbol in Value do
    Write(Log, ' ', HexStr(Ord(Symbol), 4));
  WriteLn(Log);
end;

procedure TypeIn(const Line: UnicodeString);
var
  Event: TInputRecord;
  Symbol: WideChar;
  Done: DWord;
begin
  for Symbol in Line + #13 do
  begin
    Event := Default(TInputRecord);
    Event.EventType := KEY_EVENT;
    Event.Event.KeyEvent.bKeyDown := True;
    Event.Event.KeyEvent.wRepeatCount := 1;
    Event.Event.KeyEvent.UnicodeChar := Symbol;
    if Symbol = #13 then
      Event.Event.KeyEvent.wVirtualKeyCode := VK_RETURN;
    WriteConsoleInputW(StdInputHandle, Event, 1, Done);
  end;
end;

function NoteKey(IsBreak: Boolean): Boolean;
begin
  WriteLn(Log, 'break: ', IsBreak);
  SetEvent(Pressed);
  Result := True;
end;

procedure UseConsole;
const
  Corner: TCoord = (X: 0; Y: 0);
  Mixed: UnicodeString = 'a'#$00E9#$0416#$20AC;
var
  Wide: UnicodeString;
  Portable: UTF8String;
  Symbol: WideChar;
  Narrow: Char;
  Number: LongInt;
  Done: DWord;
begin
  SetConsoleCP(437);
  SetConsoleOutputCP(437);
  SysInitStdIO;
  Portable := Mixed;
  Write(#201, Mixed:5, Portable, 7);
  SetLength(Wide, 11);
  ReadConsoleOutputCharacterW(StdOutputHandle, PWideChar(Wide), Length(Wide), Corner, @Done);
  Show('screen', Wide);

  TypeIn(Mixed);
  ReadLn(Wide);
  Show('wide', Wide);
  TypeIn('42 ' + Mixed);
  ReadLn(Number, Portable);
  Show('UTF-8', Portable);
  TypeIn(#$0416#$00E9);
  ReadLn(Symbol, Narrow);
  Show('character', Symbol);
  WriteLn(Log, Number, ' ', Ord(Narrow));

  Pressed := CreateEvent(nil, False, False, nil);
  WriteLn(Log, 'former handler: ', Assigned(SysSetCtrlBreakHandler(@NoteKey)));
  SetConsoleCtrlHandler(nil, False);
  GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
  WaitForSingleObject(Pressed, 10000);
end;

procedure RunInConsole;
var
  Start: TStartupInfo;
  Child: TProcessInformation;
begin
  Start := Default(TStartupInfo);
  Start.cb := SizeOf(Start);
  CreateProcess(argv[0], 'self inside', nil, nil, False, CREATE_NO_WINDOW, nil, nil, Start, Child);
  WaitForSingleObject(Child.hProcess, INFINITE);
end;

var
  Line: string;
begin
  Assign(Log, 'console.tmp');
  if ParamStr(1) = 'inside' then
  begin
    Rewrite(Log);
    UseConsole;
    Close(Log);
    Exit;
  end;
  RunInConsole;
  Reset(Log);
  while not Eof(Log) do
  begin
    ReadLn(Log, Line);
    WriteLn(Line);
  end;
  Close(Log);
  Erase(Log);
end.
