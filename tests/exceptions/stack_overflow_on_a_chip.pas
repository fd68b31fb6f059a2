{ %TARGET=embedded }
{ %OPT=-Cs16384 }
{ %RESULT=202 }
{ Every way to run out of stack is an error, with no directive, and spares the variables. }
{$mode objfpc}{$H+}
uses SysUtils;

type
  TLink = class(TInterfacedObject)
    Next: IInterface;
    procedure Visit; virtual;
  end;

var
  Kept: string;
  Numbers: array of LongInt;

procedure TLink.Visit;
begin
  Visit;
  Inc(Numbers[0]);
end;

procedure Recurse;
begin
  Recurse;
  Inc(Numbers[0]);
end;

procedure RecurseVirtually;
begin
  TLink.Create.Visit;
end;

procedure TakeLargeFrame;
var
  Room: array[0..99999] of Byte;
begin
  FillChar(Room, SizeOf(Room), 1);
  WriteLn(Room[Random(9)]);
end;

procedure Change(Copy: array of LongInt);
begin
  Copy[0] := 1;
  WriteLn(Copy[Random(9)]);
end;

procedure CopyLargeArgument;
begin
  Change(Numbers);
end;

procedure ReleaseLongChain;
var
  First: IInterface;
  Link: TLink;
  Index: LongInt;
begin
  for Index := 1 to 2000 do
  begin
    Link := TLink.Create;
    Link.Next := First;
    First := Link;
  end;
  First := nil;
end;

procedure Attempt(Action: TProcedure);
begin
  try
    Action();
  except
    on Failure: EStackOverflow do
      WriteLn(Failure.ClassName, ' ', Kept);
  end;
end;

procedure OverflowWhileUnwinding;
begin
  try
    OverflowWhileUnwinding;
  finally
    Recurse;
  end;
end;

begin
  Kept := StringOfChar('k', 3);
  SetLength(Numbers, 10000);
  Attempt(@Recurse);
  Attempt(@RecurseVirtually);
  Attempt(@TakeLargeFrame);
  Attempt(@CopyLargeArgument);
  Attempt(@ReleaseLongChain);
  Attempt(@OverflowWhileUnwinding);
end.
