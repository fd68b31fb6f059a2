{ What is wrong for all arguments is refused, though the generic is never specialised. }
{$mode delphi}
program ErrorsWithoutAnInstance;

type
  TOwner<T: class> = class
  end;

  TNumber<T: Integer> = class { error: expected a class or an interface }
  end;

  THeir<T> = class(T) { error: not constrained }
  end;

  TChain<T> = record
    Next: TChain<T>; { error: not completely defined }
  end;

  TBox<T> = class
    const Size = SizeOf(T);
    var Bytes: array[1..Size] of Byte;
    Count: Integer;
    Owner: TOwner<T>; { error: not constrained }
    procedure Free; override; { error: to override }
    procedure Fill(Value: T);
    property Name: string read Count; { error: expected `AnsiString` }
  end;

procedure TBox<T>.Free;
begin
end;

procedure TBox<T>.Fill(Value: T);
begin
  Count := Value.Anything + Value;
  Count := 'text'; { error: incompatible types }
  Self.Missing; { error: has no member }
  Break; { error: belong in a loop }
end;

begin
end.
