{ A generic's enumerations are the same in all instances. The unit that specialises a generic sees
  its private members, and its parameters by name. }
{$mode objfpc}{$modeswitch advancedrecords}
uses Fgl;
type
  generic TSwitch<TValue> = record
  type
    TState = (stOff, stOn);
  var
    State: TState;
    Value: TValue;
  end;
  TByteSwitch = specialize TSwitch<Byte>;
  TWordSwitch = specialize TSwitch<Word>;
  TWordValue = TWordSwitch.TValue;
  TNumbers = class(specialize TFPGList<Integer>)
    function Second: Integer;
  end;

function TNumbers.Second: Integer;
begin
  Result := PT(FList)[1];
end;

var
  Small: TByteSwitch;
  Large: TWordSwitch;
  Numbers: TNumbers;
begin
  Small.State := stOn;
  Large.State := Small.State;
  WriteLn(Large.State, ' ', Large.State = TWordSwitch.TState.stOn, ' ', SizeOf(TWordValue));
  Numbers := TNumbers.Create;
  Numbers.Add(4);
  Numbers.Add(5);
  WriteLn(Numbers.Second);
end.
