{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
{ Other processors need a libffi of their own. Each routine is called through an implementation
  that passes its arguments on to Invoke, if Rtti can make one, and then through Invoke alone. }
{$mode delphi}{$warn 5079 off}
uses SysUtils, TypInfo, Rtti, ffi.manager;

type
  TTiny = record A: Byte; end;
  TPair = record A, B: Integer; end;
  TMixed = record A: Int64; B: Double; end;
  TReals = record A, B, C: Double; end;
  TLarge = record A, B, C: Int64; end;
  TNamed = record Name: string; end;
  TDigits = set of 0..63;
  TRow = array[0..1] of Word;

  TCase<T> = class
  type
    TPlain = function(Count: Byte; Value: T): T;
    TConstant = function(Count: Byte; const Value: T): T;
    TForeign = function(Count: Byte; Value: T): T; cdecl;
    TStandard = function(Count: Byte; Value: T): T; stdcall;
    TBound = function(Count: Byte; Value: T): T of object;
    TForeignBound = function(Count: Byte; Value: T): T of object; cdecl;
  public
    Target: TValue;
    Kind: TRttiInvokableType;
    class function Plain(Count: Byte; Value: T): T; static;
    class function Constant(Count: Byte; const Value: T): T; static;
    class function Foreign(Count: Byte; Value: T): T; cdecl; static;
    class function Standard(Count: Byte; Value: T): T; stdcall; static;
    function Bound(Count: Byte; Value: T): T;
    function ForeignBound(Count: Byte; Value: T): T; cdecl;
    procedure Relay(Sender: TRttiInvokableType; const Arguments: TValueArray; out Outcome: TValue);
    function Detour(Info: PTypeInfo; var Routine): TMethodImplementation;
    procedure Report(Made: TMethodImplementation; const Given, Returned: T);
    class procedure Run(const Value: T);
  end;

var
  Context: TRttiContext;
  Total: Integer;

class function TCase<T>.Plain(Count: Byte; Value: T): T;
begin
  Inc(Total, Count);
  Result := Value;
end;

class function TCase<T>.Constant(Count: Byte; const Value: T): T;
begin
  Result := Plain(Count, Value);
end;

class function TCase<T>.Foreign(Count: Byte; Value: T): T;
begin
  Result := Plain(Count, Value);
end;

class function TCase<T>.Standard(Count: Byte; Value: T): T;
begin
  Result := Plain(Count, Value);
end;

function TCase<T>.Bound(Count: Byte; Value: T): T;
begin
  Result := Plain(Count * Ord(Self is TCase<T>), Value);
end;

function TCase<T>.ForeignBound(Count: Byte; Value: T): T;
begin
  Result := Bound(Count, Value);
end;

procedure TCase<T>.Relay(Sender: TRttiInvokableType; const Arguments: TValueArray; out Outcome: TValue);
begin
  Outcome := Kind.Invoke(Target, Copy(Arguments, Length(Arguments) - 2, 2));
end;

function TCase<T>.Detour(Info: PTypeInfo; var Routine): TMethodImplementation;
begin
  TValue.Make(@Routine, Info, Target);
  Kind := Context.GetType(Info) as TRttiInvokableType;
  try
    Result := Kind.CreateImplementation(Relay);
    CodePointer(Routine) := Result.CodeAddress;
  except
    on EInvocationError do
      Result := nil;
  end;
end;

procedure TCase<T>.Report(Made: TMethodImplementation; const Given, Returned: T);
var
  Argument, Outcome: TValue;
begin
  TValue.Make(@Given, TypeInfo(T), Argument);
  Outcome := Kind.Invoke(Target, [64, Argument]);
  Write(CompareMem(@Given, @Returned, SizeOf(T)) and
    CompareMem(@Given, Outcome.GetReferenceToRawData, SizeOf(T)), ' ');
  Made.Free;
end;

class procedure TCase<T>.Run(const Value: T);
begin
  var Own := TCase<T>.Create;
  var A: TPlain := Plain;
  var B: TConstant := Constant;
  var C: TForeign := Foreign;
  var D: TStandard := Standard;
  var E: TBound := Own.Bound;
  var F: TForeignBound := Own.ForeignBound;
  Total := 0;
  var Made := Own.Detour(TypeInfo(TPlain), A);
  Own.Report(Made, Value, A(1, Value));
  Made := Own.Detour(TypeInfo(TConstant), B);
  Own.Report(Made, Value, B(2, Value));
  Made := Own.Detour(TypeInfo(TForeign), C);
  Own.Report(Made, Value, C(4, Value));
  Made := Own.Detour(TypeInfo(TStandard), D);
  Own.Report(Made, Value, D(8, Value));
  Made := Own.Detour(TypeInfo(TBound), E);
  Own.Report(Made, Value, E(16, Value));
  Made := Own.Detour(TypeInfo(TForeignBound), F);
  Own.Report(Made, Value, F(32, Value));
  WriteLn(Total, ' ', PTypeInfo(TypeInfo(T)).Name);
  Own.Free;
end;

const
  Tiny: TTiny = (A: 7);
  Pair: TPair = (A: 1; B: 2);
  Mixed: TMixed = (A: 1; B: 2.5);
  Reals: TReals = (A: 1; B: 2; C: 3);
  Large: TLarge = (A: 1; B: 2; C: 3);
  Named: TNamed = (Name: 'name');
  Row: TRow = (5, 6);
begin
  Context := TRttiContext.Create;
  TCase<ShortInt>.Run(-3);
  TCase<Int64>.Run(1 shl 40);
  TCase<Single>.Run(1.5);
  TCase<Double>.Run(2.5);
  TCase<Currency>.Run(3.25);
  TCase<string>.Run('text');
  TCase<TBytes>.Run([1, 2]);
  TCase<TTiny>.Run(Tiny);
  TCase<TPair>.Run(Pair);
  TCase<TMixed>.Run(Mixed);
  TCase<TReals>.Run(Reals);
  TCase<TLarge>.Run(Large);
  TCase<TNamed>.Run(Named);
  TCase<TDigits>.Run([1, 63]);
  TCase<TRow>.Run(Row);
  Context.Free;
end.
