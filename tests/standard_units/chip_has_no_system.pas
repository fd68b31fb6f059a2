{ %TARGET=embedded }
{ What a chip does in place of what an operating system would. }
program chip_has_no_system;
{$mode objfpc}{$H+}

uses
  Dos, SysUtils, Classes, Showing;

type
  TWorker = class(TThread)
    procedure Execute; override;
  end;

procedure TWorker.Execute;
begin
  WriteLn('it ran');
end;

procedure NoteSleep(Milliseconds: Cardinal);
begin
  Show('sleep', [Int64(Milliseconds)]);
end;

procedure TryClock;
var
  A, B, C, D: Word;
  Start: Int64;
begin
  Start := GetMsCount;
  Sleep(20);
  Show('start', [FormatDateTime('dddd d mmmm yyyy hh', Now), GetMsCount - Start >= 20,
    Abs((Now - UnixDateDelta) * MSecsPerDay - GetTickCount64) < 5000]);
  GetDate(A, B, C, D);
  Show('date', [A, B, C, D]);
  GetTime(A, B, C, D);
  Show('time', [A, (B * 60 + C) * 100 + D >= 2]);
  SleepHandler := @NoteSleep;
  Sleep(High(Cardinal));
end;

var
  Step: Integer;
  Search: SearchRec;
begin
  TryClock;
  Show('places', [GetCurrentDir, GetUserDir, GetTempDir, ForceDirectories(RawByteString('/a/b')),
    ForceDirectories(UnicodeString('/a/b')), SafeLoadLibrary('a'), GetEnvironmentVariableCount, EnvCount]);
  Show('console', [FileSeek(StdInputHandle, 0, fsFromEnd), SysErrorMessage(GetLastOSError), SysErrorMessage(999)]);
  Dos.FindFirst('*', AnyFile, Search);
  Show('search', [DosError]);
  Show('lone thread', [TThread.CurrentThread.ExternalThread, Ord(TThread.CurrentThread.Priority), CheckSynchronize]);
  for Step := 1 to 4 do
    try
      case Step of
        1: TWorker.Create(False);
        2: ExecuteProcess(RawByteString('a'), [RawByteString('b')]);
        3: ExecuteProcess(UnicodeString('a'), UnicodeString('b'));
        4: ExecuteProcess(UnicodeString('a'), [UnicodeString('b')]);
      end;
    except
      ShowFailure;
    end;
end.
