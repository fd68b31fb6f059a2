{$mode delphi}
program InferenceFromClosures;
uses
  Generics.Collections;
type
  TMap<T, R> = reference to function(const Value: T): R;
  TStep<T, S> = reference to function(Sum: S; Value: T): S;
  TMaker<T> = reference to function: T;
  TOption<T> = record
    Value: T;
    function Map<R>(const Change: TMap<T, R>): TOption<R>;
  end;
  TLists = class
    class function Map<T, R>(Items: TEnumerable<T>; Change: TMap<T, R>): TArray<R>; static;
    class function Fold<T, S>(const Items: array of T; Start: S; Step: TStep<T, S>): S; static;
  end;

function TOption<T>.Map<R>(const Change: TMap<T, R>): TOption<R>;
begin
  Result.Value := Change(Value);
end;

class function TLists.Map<T, R>(Items: TEnumerable<T>; Change: TMap<T, R>): TArray<R>;
begin
  Result := nil;
  for var Item in Items do
    Result := Result + [Change(Item)];
end;

class function TLists.Fold<T, S>(const Items: array of T; Start: S; Step: TStep<T, S>): S;
begin
  Result := Start;
  for var Item in Items do
    Result := Step(Result, Item);
end;

function Make<T>(Maker: TMaker<T>): T;
begin
  Result := Maker();
end;

function Same<T>(const Value: T): T;
begin
  Result := Value;
end;

function Twice<T>(const Value: T; Change: TMap<T, T>): T;
begin
  Result := Make(function: T begin Result := Change(Change(Same(Value))); end);
end;

function Stars(const Count: Integer): string;
begin
  Result := StringOfChar('*', Count);
end;

begin
  var Numbers := TList<Integer>.Create;
  Numbers.AddRange([1, 2]);
  var Factor := 3;
  var Held: TMap<Integer, Integer> := function(const Value: Integer): Integer
    begin
      Result := Factor * Value;
    end;
  WriteLn(TLists.Map(Numbers, Stars)[1], ' ', TLists.Map(Numbers, Held)[1], ' ', Twice(2, Held));
  WriteLn(TLists.Fold([1, 2], 0,
    function(Sum: Int64; Value: Integer): Int64
    begin
      Result := Sum + Value * Int64(3000000000);
    end));
  var Option: TOption<Integer>;
  Option.Value := 1;
  WriteLn(Option.Map(Held).Map(Stars).Value);
  var Kept := Same(procedure begin WriteLn(Factor); end);
  Kept();
  Numbers.Free;
end.
