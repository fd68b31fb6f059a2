{ In Delphi mode a routine's name is its address where that is wanted, and a variable is a call. }
{$mode delphi}
type
  TSource = function: Integer;
  TEvent = procedure(Value: Integer) of object;
  TListener = class
    Total: Integer;
    FOnValue: TEvent;
    procedure Add(Value: Integer);
    property OnValue: TEvent read FOnValue write FOnValue;
  end;
function Seven: Integer; begin Seven := 7 end;
function Twice(Source: TSource): Integer; overload; begin Result := Source + Source end;
function Twice(const Text: string): string; overload; begin Result := Text + Text end;
procedure TListener.Add(Value: Integer); begin Inc(Total, Value) end;
var
  Source, Other: TSource;
  Number: Integer;
  Listener: TListener;
begin
  Source := Seven;
  Other := Source;
  Number := Other;
  WriteLn(Number, ' ', Source * 2, ' ', Twice(Seven), ' ', Twice(Source), ' ', @Source = @Seven);
  @Other := nil;
  WriteLn(Assigned(Other), ' ', @@Source = @@Other);
  Listener := TListener.Create;
  Listener.OnValue := Listener.Add;
  Listener.OnValue(Source);
  WriteLn(Listener.Total, ' ', TMethod(Listener.OnValue).Code = @TListener.Add);
  Listener.Free;
end.
