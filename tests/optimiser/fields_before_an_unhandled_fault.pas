{ %CPU=x86_64,i386 }
{ %RESULT=217 }
{ The destructor that an unhandled fault runs sees what was stored through pointers. }
{$mode objfpc}
uses SysUtils;

type
  TTally = class(TInterfacedObject)
    Done: LongInt;
    IsBusy: Boolean;
    destructor Destroy; override;
  end;

destructor TTally.Destroy;
begin
  WriteLn(Done, ' ', IsBusy);
  Flush(Output);
end;

function Work(Tally: TTally; Divisor: Double): Double; noinline;
var
  I: LongInt;
begin
  Result := 0;
  Tally.IsBusy := True;
  for I := 1 to 100 do
  begin
    Result := Result + 1 / (Divisor - I);
    Inc(Tally.Done);
  end;
  Tally.IsBusy := False;
end;

var
  Tally: TTally;
  Keeper: IInterface;
begin
  Tally := TTally.Create;
  Keeper := Tally;
  WriteLn(Work(Tally, 40 + ParamCount));
end.
