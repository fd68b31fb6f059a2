{$mode objfpc}{$modeswitch advancedrecords}
program UnfitProperties;

type
  INamed = interface
  end;

  TItem = class(TInterfacedObject, INamed)
    FCount: Integer;
    FRatio: Double;
    FLink: Pointer;
    FOwner: TInterfacedObject;
    FNamed: INamed;
    class var Total: Integer;
    function ByByte(Index: Byte): Integer; virtual; abstract;
    function ByVariable(var Index: Integer): Integer; virtual; abstract;
    function Store(Value: Integer): Integer; virtual; abstract;
    property Bare: Integer; { error: needs `read` or `write` }
    property Sum: Integer read Total; { error: only a class property }
    property Owner: TObject read FOwner; { error: expected `TObject` }
    property First: Integer index 1 read ByByte; { error: does not fit }
    property Cells[Index: Integer]: Integer read ByVariable; { error: does not fit }
    property Count: Integer write Store; { error: does not fit }
    property Ratio: Double read FRatio default 1; { error: cannot have a default }
    property Id: Integer read FCount dispid 1; { error: belong in a dispinterface }
    property Named: INamed read FNamed write FNamed implements INamed; { error: cannot be writable }
    property Now: Integer write FCount; enumerator Current; { error: must be readable }
  published
    property Link: Pointer read FLink; { error: cannot be published }
    procedure Click; virtual; abstract; { error: can publish fields and methods }
  end;

  TPoint = record
    FX: Integer;
    property X: Integer read FX default 0; { error: never stored }
  end;

begin
end.
