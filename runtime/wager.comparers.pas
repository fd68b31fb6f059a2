{ The supplement of Generics.Defaults: comparers that are made of closures. }
unit Wager.Comparers;

{$mode delphi}
{$macro on}

{ How the library's comparers take their operands. }
{$if FPC_FULLVERSION = 30202}
  {$define Lent := constref}
{$else}
  {$define Lent := const}
{$endif}

interface

uses
  Generics.Defaults;

{ The main branch has these itself. }
{$if FPC_FULLVERSION < 30301}
type
  TComparison<T> = reference to function(const Left, Right: T): Integer;

  TDelegatedComparer<T> = class(TComparer<T>)
  private
    FComparison: TComparison<T>;
  public
    constructor Create(const Comparison: TComparison<T>);
    function Compare(Lent Left, Right: T): Integer; override;
  end;

  TComparerSupplement<T> = class(TComparer<T>)
    class function Construct(const Comparison: TComparison<T>): IComparer<T>; overload; static;
  end;
{$endif}

type
  TEqualityComparison<T> = reference to function(const Left, Right: T): Boolean;
  THasher<T> = reference to function(const Value: T): Integer;
  { As Free Pascal's own hashers are. }
  TUnsignedHasher<T> = reference to function(const Value: T): UInt32;

  TDelegatedEqualityComparer<T> = class(TEqualityComparer<T>)
  private
    FComparison: TEqualityComparison<T>;
    FHasher: TUnsignedHasher<T>;
  public
    constructor Create(const Comparison: TEqualityComparison<T>; const Hasher: THasher<T>); overload;
    constructor Create(const Comparison: TEqualityComparison<T>; const Hasher: TUnsignedHasher<T>); overload;
    function Equals(Lent Left, Right: T): Boolean; override;
    function GetHashCode(Lent Value: T): UInt32; override;
  end;

  TEqualityComparerSupplement<T> = class(TEqualityComparer<T>)
    class function Construct(const Comparison: TEqualityComparison<T>;
      const Hasher: THasher<T>): IEqualityComparer<T>; overload; static;
    class function Construct(const Comparison: TEqualityComparison<T>;
      const Hasher: TUnsignedHasher<T>): IEqualityComparer<T>; overload; static;
  end;

implementation

{$if FPC_FULLVERSION < 30301}
constructor TDelegatedComparer<T>.Create(const Comparison: TComparison<T>);
begin
  FComparison := Comparison;
end;

function TDelegatedComparer<T>.Compare(Lent Left, Right: T): Integer;
begin
  Result := FComparison(Left, Right);
end;

class function TComparerSupplement<T>.Construct(const Comparison: TComparison<T>): IComparer<T>;
begin
  Result := TDelegatedComparer<T>.Create(Comparison);
end;
{$endif}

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

function TDelegatedEqualityComparer<T>.Equals(Lent Left, Right: T): Boolean;
begin
  Result := FComparison(Left, Right);
end;

function TDelegatedEqualityComparer<T>.GetHashCode(Lent Value: T): UInt32;
begin
  Result := FHasher(Value);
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
