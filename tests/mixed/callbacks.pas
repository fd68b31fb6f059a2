{ Takes and gives function references, for function_references.py. }
unit Callbacks;
{$mode delphi}

interface

type
  TMapping = reference to function(Value: Integer): Integer;
  TListener = reference to procedure(const Text: UnicodeString; Share: Single);

var
  Kept: TListener;

function Twice(const Mapping: TMapping; Value: Integer): Integer;
function Adder(Step: Integer): TMapping;
function IsSet(const Mapping: TMapping): Boolean;
procedure Listen(const Listener: TListener);
procedure Announce;
function Widths(const Text: UnicodeString): UnicodeString;

implementation

function Twice(const Mapping: TMapping; Value: Integer): Integer;
begin
  Result := Mapping(Mapping(Value));
end;

function Adder(Step: Integer): TMapping;
begin
  Result := function(Value: Integer): Integer begin Result := Value + Step; end;
end;

function IsSet(const Mapping: TMapping): Boolean;
begin
  Result := Assigned(Mapping);
end;

procedure Listen(const Listener: TListener);
begin
  Kept := Listener;
end;

procedure Announce;
begin
  Kept(WideChar($BD), 0.5);
end;

function Widths(const Text: UnicodeString): UnicodeString;
begin
  Result := Text + WideChar($2460 + Length(Text) - 1);
end;

end.
