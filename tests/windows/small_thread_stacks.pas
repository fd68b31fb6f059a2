{ %TARGET=win64 }
{ Threads with small stacks start, whoever makes them, and those of TThread survive an overflow. }
program small_thread_stacks;
{$mode objfpc}{$H+}{$maxstacksize 1048576}
uses
  Windows, SysUtils, Classes;

type
  TDiver = class(TThread)
    Outcome: string;
    procedure Execute; override;
  end;

var
  Depth: Integer;

procedure Dive;
var
  Room: array[0..199] of Byte;
begin
  Inc(Depth);
  FillChar(Room, SizeOf(Room), Byte(Depth));
  Dive;
  Inc(Depth, Room[Depth mod Length(Room)]);
end;

procedure TDiver.Execute;
begin
  try
    Dive;
  except
    on Error: Exception do
      Outcome := Error.ClassName;
  end;
end;

function Plain(Ran: Pointer): DWord; stdcall;
begin
  PBoolean(Ran)^ := True;
  Result := 0;
end;

var
  Diver: TDiver;
  Ran: Boolean = False;
  ID: DWord;
begin
  Diver := TDiver.Create(False, 256 * 1024);
  Diver.WaitFor;
  WriteLn(Diver.Outcome);
  Diver.Free;
  WaitForSingleObject(CreateThread(nil, 0, @Plain, @Ran, 0, ID), INFINITE);
  WriteLn(Ran);
end.
