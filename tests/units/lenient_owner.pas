unit lenient_owner;
{$mode delphi}
interface
type
  TOuter = class
  public type
    TInner = class
    private
      FSecret: Integer;
    public
      property Secret: Integer read FSecret;
    end;
  end;
  TCell<T> = class
  public type
    PItem = ^T;
    TEntry = record Id: Int64; Cost: T end;
    TEntries = array of TEntry;
  protected
    function Peek: T;
  public
    Value: T;
  end;

function Total(const Values: TArray<Integer>): TArray<string>;

implementation
uses SysUtils; // It has a TArray<T> of its own.

function TCell<T>.Peek: T;
begin
  Result := Value;
end;

function Total(const Values: TArray<Integer>): TArray<string>;
begin
  Result := [IntToStr(Values[0] + Values[1])];
end;
end.
