{$mode objfpc}
program DirectiveWordsAsNames;

type
  TCallback = procedure(Index: Integer); cdecl;
  Sealed = Byte;
  TPlain = record
    Private, Public: Byte;
    Run: procedure; cdecl;
    Published: Byte;
    case Byte of
      0: (Default: Byte)
  end;
  THolder = class
    Message: Integer;
    property Read: Integer read Message write Message;
  end;
var
  Handler: procedure(Index: Integer); cdecl = nil;
  Name, External: Sealed;
  Absolute: Byte absolute Name;
  Generic, Strict, On: Integer;

procedure Forward(Index: Integer) cdecl;
begin
  WriteLn(Index);
end;

begin
  Handler := TCallback(@Forward);
  External := 1;
  Name := 2;
  Generic := 3;
  Strict := Generic + 1;
  On := Strict + 1;
  Handler(External + Absolute + On);
  with THolder.Create do
  begin
    Read := SizeOf(TPlain) div SizeOf(Pointer);
    WriteLn(Message);
    Free;
  end;
end.
