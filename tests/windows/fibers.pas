{ %TARGET=win64 }
{ Each fiber has its own try blocks and its own exception in hand, however their turns interleave. }
{$mode objfpc}{$H+}
uses
  SysUtils;

function ConvertThreadToFiber(Argument: Pointer): Pointer; stdcall; external 'kernel32';
function CreateFiber(StackSize: SizeUInt; Start, Argument: Pointer): Pointer; stdcall; external 'kernel32';
procedure SwitchToFiber(Fiber: Pointer); stdcall; external 'kernel32';

var
  Fibers: array[0..1] of Pointer;
  Nowhere: PInteger = nil;

procedure Play(Own: Integer);
begin
  try
    try
      SwitchToFiber(Fibers[1 - Own]);
      raise Exception.CreateFmt('raised by %d', [Own]);
    finally
      SwitchToFiber(Fibers[1 - Own]);
      WriteLn('finally of ', Own);
    end;
  except
    on E: Exception do
    begin
      SwitchToFiber(Fibers[1 - Own]);
      WriteLn(Own, ' has ', E.Message, ': ', ExceptObject = E);
    end;
  end;
  try
    SwitchToFiber(Fibers[1 - Own]);
    Nowhere^ := Own;
  except
    WriteLn(Own, ' has ', ExceptObject.ClassName, ', on its stack: ', (@Own > StackBottom) and (@Own < StackTop));
  end;
  SwitchToFiber(Fibers[1 - Own]);
end;

procedure Start(Unused: Pointer); stdcall;
begin
  Play(1);
end;

begin
  Fibers[0] := ConvertThreadToFiber(nil);
  Fibers[1] := CreateFiber(0, @Start, nil);
  Play(0);
  WriteLn('none in hand: ', RaiseList = nil);
end.
