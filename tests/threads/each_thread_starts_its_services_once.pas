{ %TARGET=linux }
{ Managers such as cwstring's keep state for each thread, whoever starts it. }
{$mode objfpc}{$H+}
uses CThreads;
function pthread_create(out Thread: PtrUInt; Attributes, Start, Argument: Pointer): LongInt; cdecl; external 'c';
function pthread_join(Thread: PtrUInt; Outcome: Pointer): LongInt; cdecl; external 'c';

var
  Starts, Ends: Integer;
  Former: TUnicodeStringManager;
  Wide: UnicodeString = 'text';

procedure NoteStart;
begin
  Inc(Starts);
end;

procedure NoteEnd;
begin
  Inc(Ends);
end;

procedure Encode(Source: PUnicodeChar; var Dest: RawByteString; CodePage: TSystemCodePage; Count: SizeInt);
var
  Open: Integer;
begin
  Open := Starts - Ends;
  Former.Unicode2AnsiMoveProc(Source, Dest, CodePage, Count);
  WriteLn('threads prepared: ', Open);
end;

{ It ignores its argument, so C can call it though it is not cdecl. }
function Work(Unused: Pointer): PtrInt;
begin
  Result := Length(AnsiString(Wide));
end;

var
  Thread: PtrUInt;
begin
  Former := WideStringManager;
  WideStringManager.ThreadInitProc := @NoteStart;
  WideStringManager.ThreadFiniProc := @NoteEnd;
  WideStringManager.Unicode2AnsiMoveProc := @Encode;
  WaitForThreadTerminate(BeginThread(@Work), 0);
  pthread_create(Thread, nil, @Work, nil);
  pthread_join(Thread, nil);
  WriteLn(Starts, ' ', Ends);
end.
