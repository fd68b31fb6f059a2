{ The supplement of Generics.Collections: Delphi's names for sorting and searching an array. }
unit Wager.Arrays;

{$mode delphi}

interface

uses
  SysUtils, Generics.Defaults, Generics.Collections, Generics.Strings;

type
  TArray = class
    class procedure Sort<T>(var Values: array of T); overload; static;
    class procedure Sort<T>(var Values: array of T; const Comparer: IComparer<T>); overload; static;
    class procedure Sort<T>(var Values: array of T; const Comparer: IComparer<T>;
      Index, Count: SizeInt); overload; static;
    { FoundIndex is that of the first such item, or else where it would go. }
    class function BinarySearch<T>(const Values: array of T; const Item: T;
      out FoundIndex: Integer): Boolean; overload; static;
    class function BinarySearch<T>(const Values: array of T; const Item: T; out FoundIndex: Integer;
      const Comparer: IComparer<T>): Boolean; overload; static;
  end;

implementation

class procedure TArray.Sort<T>(var Values: array of T);
begin
  TArrayHelper<T>.Sort(Values);
end;

class procedure TArray.Sort<T>(var Values: array of T; const Comparer: IComparer<T>);
begin
  TArrayHelper<T>.Sort(Values, Comparer);
end;

class procedure TArray.Sort<T>(var Values: array of T; const Comparer: IComparer<T>; Index, Count: SizeInt);
begin
  if (Index < 0) or (Count < 0) or (Index > Length(Values) - Count) then
    raise EArgumentOutOfRangeException.Create(SArgumentOutOfRange);
  TArrayHelper<T>.Sort(Values, Comparer, Index, Count);
end;

class function TArray.BinarySearch<T>(const Values: array of T; const Item: T; out FoundIndex: Integer): Boolean;
begin
  Result := BinarySearch<T>(Values, Item, FoundIndex, TComparer<T>.Default);
end;

class function TArray.BinarySearch<T>(const Values: array of T; const Item: T; out FoundIndex: Integer;
  const Comparer: IComparer<T>): Boolean;
begin
  FoundIndex := 0;
  var Beyond: Integer := Length(Values);
  while FoundIndex < Beyond do
  begin
    var Middle := FoundIndex + (Beyond - FoundIndex) div 2;
    if Comparer.Compare(Values[Middle], Item) < 0 then
      FoundIndex := Middle + 1
    else
      Beyond := Middle;
  end;
  Result := (FoundIndex < Length(Values)) and (Comparer.Compare(Values[FoundIndex], Item) = 0);
end;

end.
