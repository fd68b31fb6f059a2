{ %TARGET=win64 }
{ The guard page is put back after each overflow, whatever the frames are like, and no cleanup is lost. }
{$mode objfpc}{$H+}
uses
  SysUtils;

var
  Depth: Integer;
  Shared: string;

procedure Plain; noinline;
begin
  Inc(Depth);
  Plain;
  Dec(Depth);
end;

procedure Guarded; noinline;
begin
  try
    Inc(Depth);
    Guarded;
  finally
    Shared[1] := 'y';
  end;
end;

procedure Counted(Held: string); noinline;
begin
  Counted(Held);
  Held := '';
end;

procedure Large; noinline;
var
  Room: array[0..99999] of Byte;
begin
  FillChar(Room, 10, Depth);
  Large;
  Depth := Room[Depth mod 10];
end;

procedure CaughtDeep; noinline;
begin
  try
    CaughtDeep;
  except
    on EStackOverflow do
      Depth := -1;
  end;
end;

procedure Survive(const Name: string; Recurse: TProcedure);
var
  Round, Caught: Integer;
begin
  Caught := 0;
  for Round := 1 to 3 do
    try
      Recurse;
      Inc(Caught, Ord(Depth = -1));
    except
      on EStackOverflow do
        Inc(Caught);
    end;
  WriteLn(Name, ': ', Caught);
end;

procedure StartCounted;
begin
  Counted(Shared);
end;

function SurviveAll(Unused: Pointer): PtrInt;
begin
  Shared := StringOfChar('x', 3);
  Survive('plain', @Plain);
  Survive('finally', @Guarded);
  Survive('counted', @StartCounted);
  WriteLn('references: ', StringRefCount(Shared));
  Survive('large', @Large);
  Survive('caught deep', @CaughtDeep);
  Flush(Output);
  Result := 0;
end;

const
  STACK_SIZE_PARAM_IS_A_RESERVATION = $10000;

var
  ID: TThreadID;
begin
  SurviveAll(nil);
  WaitForThreadTerminate(BeginThread(nil, 1024 * 1024, @SurviveAll, nil, STACK_SIZE_PARAM_IS_A_RESERVATION, ID), 0);
end.
