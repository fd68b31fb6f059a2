{ The supplement of Generics.Defaults: comparers that are made of closures. }
unit Wager.Comparers;

{$mode delphi}

interface

uses
  Generics.Defaults;

type
  TComparison<T> = reference to function(const Left, Right: T): Integer;
  TEqualityComparison<T> = reference to function(const Left, Right: T): Boolean;
  THasher<T> = reference to function(const Value: T): Integer;
  { As Free Pascal's own hashers are. }
  TUnsignedHasher<T> = reference to function(const Value: T): UInt32;

  TDelegatedComparer<T> = class(TComparer<T>)
  private
    FComparison: TComparison<T>;
  public
    constructor Create(const Comparison: TComparison<T>);
    function Compare(constref Left, Right: T): Integer; override;
  end;

  TDelegatedEqualityComparer<T> = class(TEqualityComparer<T>)
  private
    FComparison: TEqualityComparison<T>;
    FHasher: TUnsignedHasher<T>;
  public
    constructor Create(const Comparison: TEqualityComparison<T>; const Hasher: THasher<T>); overload;
    constructor Create(const Comparison: TEqualityComparison<T>; const Hasher: TUnsignedHasher<T>); overload;
    function Equals(constref Left, Right: T): Boolean; override;
    function GetHashCode(constref Value: T): UInt32; override;
  end;

  TComparerSupplement<T> = class(TComparer<T>)
    class function Construct(const Comparison: TComparison<T>): IComparer<T>; overload; static;
  end;

  TEqualityComparerSupplement<T> = class(TEqualityComparer<T>)
    class function Construct(const Comparison: TEqualityComparison<T>;
      const Hasher: THasher<T>): IEqualityComparer<T>; overload; static;
    class function Construct(const Comparison: TEqualityComparison<T>;
      const Hasher: TUnsignedHasher<T>): IEqualityComparer<T>; overload; static;
  end;

implementation

constructor TDelegatedComparer<T>.Create(const Comparison: TComparison<T>);
begin
  FComparison := Comparison;
end;

function TDelegatedComparer<T>.Compare(constref Left, Right: T): Integer;
begin
  Result := FComparison(Left, Right);
end;

constructor TDelegatedEqualityComparer<T>.Create(const Comparison: TEqualityComparison<T>; const Hasher: THasher<T>);
begin
  FComparison := Comparison;
  FHasher := function(const Value: T): UInt32 begin Result := UInt32(Hasher(Value)); end;
end;

constructor TDelegatedEqualityComparer<T>.Create(const Comparison: TEqualityComparison<T>;
  const Hasher: TUnsignedHasher<T>);
begin
  FComparison := Comparison;
  FHasher := Hasher;
end;

function TDelegatedEqualityComparer<T>.Equals(constref Left, Right: T): Boolean;
begin
  Result := FComparison(Left, Right);
end;

function TDelegatedEqualityComparer<T>.GetHashCode(constref Value: T): UInt32;
begin
  Result := FHasher(Value);
end;

class function TComparerSupplement<T>.Construct(const Comparison: TComparison<T>): IComparer<T>;
begin
  Result := TDelegatedComparer<T>.Create(Comparison);
end;

class function TEqualityComparerSupplement<T>.Construct(const Comparison: TEqualityComparison<T>;
  const Hasher: THasher<T>): IEqualityComparer<T>;
begin
  Result := TDelegatedEqualityComparer<T>.Create(Comparison, Hasher);
end;

class function TEqualityComparerSupplement<T>.Construct(const Comparison: TEqualityComparison<T>;
  const Hasher: TUnsignedHasher<T>): IEqualityComparer<T>;
begin
  Result := TDelegatedEqualityComparer<T>.Create(Comparison, Hasher);
end;

end.
