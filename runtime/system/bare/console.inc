{ The console's input. Enter arrives as CR, LF or both. Text gets one LF for it, so that ReadLn need
  not wait to see what follows a CR. }

var
  { What has been received and not yet taken. }
  Waiting: Byte;
  IsWaiting: Boolean;
  HasInputEnded: Boolean;
  FollowsReturn: Boolean;

function ConsoleHasByte: Boolean; [public, alias: 'WAGER_CONSOLE_HAS_BYTE'];
var
  Received: LongInt;
begin
  while not IsWaiting do
  begin
    Received := BoardReceive;
    HasInputEnded := Received = EndOfInput;
    if Received < 0 then
      Break;
    Waiting := Received;
    IsWaiting := not (FollowsReturn and (Waiting = 10));
    FollowsReturn := False;
  end;
  Result := IsWaiting;
end;

{ Waits for a byte, and gives EndOfInput if none can come. }
function TakeConsoleByte: LongInt; [public, alias: 'WAGER_TAKE_CONSOLE_BYTE'];
begin
  while not ConsoleHasByte do
  begin
    if HasInputEnded then
      Exit(EndOfInput);
    BoardAwaitInput;
  end;
  IsWaiting := False;
  Result := Waiting;
end;

function PlatformRead(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt; [public, alias: 'WAGER_READ_CONSOLE'];
var
  Received: LongInt;
begin
  if Count <= 0 then
    Exit(0);
  Received := TakeConsoleByte;
  FollowsReturn := Received = 13;
  if FollowsReturn then
    Received := 10;
  PByte(Buffer)^ := Byte(Received);
  Result := Ord(Received <> EndOfInput);
end;

function PlatformWrite(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt; inline;
begin
  Result := BoardWrite(Handle, Buffer, Count);
end;

{ For SysUtils. }
function WriteConsole(Handle: THandle; Buffer: Pointer; Count: SizeInt): SizeInt; [public, alias: 'WAGER_WRITE_CONSOLE'];
begin
  Result := PlatformWrite(Handle, Buffer, Count);
end;

{$ifndef WAGER_BOARD_QEMU}
procedure SendConsoleByte(Value: Byte); [public, alias: 'WAGER_SEND_CONSOLE_BYTE'];
begin
  BoardSend(Value);
  BoardFlush;
end;
{$endif}
