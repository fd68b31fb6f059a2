{$mode delphi}
program InferredArguments;
type
  TStack<T> = class
    Top: T;
    function Paired<U>(const Other: U): string;
  end;
  TWords = class(TStack<Word>);
  TMapper<T, R> = function(Value: T): R;
  TTools = class
    class function Larger<T>(A, B: T): T;
    function Width<T>(const Value: T): Integer;
  end;
  TMore = class(TTools)
    function Sum: Integer;
  end;

function TStack<T>.Paired<U>(const Other: U): string;
begin
  WriteStr(Result, Top, '+', Other);
end;

class function TTools.Larger<T>(A, B: T): T;
begin
  if A > B then
    Result := A
  else
    Result := B;
end;

function TTools.Width<T>(const Value: T): Integer;
begin
  Result := SizeOf(T);
end;

function TMore.Sum: Integer;
begin
  Result := Width(Word(1)) + inherited Width(Int64(1));
end;

function Peek<T>(Stack: TStack<T>): T;
begin
  Peek := Stack.Top;
end;

function Last<T>(const Items: array of T): T;
begin
  Result := Items[High(Items)];
end;

function Map<T, R>(const Items: TArray<T>; Mapper: TMapper<T, R>): TArray<R>;
begin
  Result := [Mapper(Last(Items))];
end;

function Half(Value: Integer): Double;
begin
  Result := Value / 2;
end;

procedure Swap<T>(var A, B: T);
var
  Kept: T;
begin
  Kept := A;
  A := B;
  B := Kept;
end;

function Kind(Value: Double): string; overload;
begin
  Result := 'plain';
end;

function Kind<T>(Value: T): string; overload;
begin
  Result := 'generic';
end;

var
  Words: TWords;
  More: TMore;
  Numbers: TArray<Integer>;
  Small: Byte = 200;
  First, Second: string;
begin
  Words := TWords.Create;
  Words.Top := 7;
  More := TMore.Create;
  Numbers := [1, 5];
  WriteLn(Peek(Words), ' ', Last(['a', 'bc']), ' ', Map(Numbers, Half)[0]:0:1, ' ', More.Sum);
  WriteLn(TTools.Larger(1, 1000), ' ', TTools.Larger(Small, -1), ' ', TTools.Larger(Small, Numbers[1]));
  First := 'x';
  Second := 'y';
  Swap(First, Second);
  WriteLn(First, Second, ' ', Swap(Word($0100)));
  { A call that has a meaning without inference keeps it. }
  WriteLn(Kind(1), ' ', Kind('text'));
  WriteLn(Words.Paired(True), ' ', Words.Paired<Char>('c'));
  More.Free;
  Words.Free;
end.
