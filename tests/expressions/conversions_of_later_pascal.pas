{$mode delphi}{$pointermath on}
program ConversionsOfLaterPascal;
type
  THandle = record
    Address: Pointer;
    class operator Implicit(const Handle: THandle): Pointer;
  end;
  TTool = class
    class procedure Run;
  end;
  TAction = procedure of object;

class operator THandle.Implicit(const Handle: THandle): Pointer;
begin
  Result := Handle.Address;
end;

class procedure TTool.Run;
begin
  WriteLn(ClassName);
end;

const
  Action: TAction = TTool.Run;
  Euro: UTF8String = #$20AC;
var
  Words: array[0..1] of Word = (5, 6);
  Handle: THandle;
  Typed: PWord;
begin
  Action;
  Handle.Address := @Words[1];
  Typed := Handle;
  WriteLn(Typed^, ' ', PByte(@Words[0]) < Typed, ' ', Length(Euro));
end.
