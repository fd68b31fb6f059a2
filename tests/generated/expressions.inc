{$mode objfpc}{$H+}{$R-}{$Q-}
type
  TShade = (S0, S1, S2, S3, S4, S5, S6, S7);
  TShades = set of TShade;
  TBytes = set of Byte;
  TNumbers = array of LongInt;
  TSingles = array[0..3] of Single;
  TDoubles = array[0..3] of Double;
  TFault = class
    Code: LongInt;
    constructor Create(ACode: LongInt);
  end;
  TOtherFault = class(TFault);
  IToken = interface
    function Value: LongInt;
  end;
  TToken = class(TInterfacedObject, IToken)
    FValue: LongInt;
    constructor Create(AValue: LongInt);
    destructor Destroy; override;
    function Value: LongInt;
  end;
  TBundle = record
    Small: Byte;
    Text: AnsiString;
    Numbers: TNumbers;
    Token: IToken;
  end;
  TBits = bitpacked record
    A: 0..7;
    B: -16..15;
    C: 0..2047;
  end;

var
  Living, Fuel: LongInt;
  Digest: QWord;

constructor TFault.Create(ACode: LongInt);
begin
  Code := ACode;
end;

constructor TToken.Create(AValue: LongInt);
begin
  FValue := AValue;
  Inc(Living);
end;

destructor TToken.Destroy;
begin
  Dec(Living);
end;

function TToken.Value: LongInt;
begin
  Result := FValue;
end;

function NewToken(Value: Int64): IToken;
begin
  Result := TToken.Create(LongInt(Value));
end;

function TokenValue(const Token: IToken): LongInt;
begin
  if Token = nil then Result := -1 else Result := Token.Value;
end;

function At(const Numbers: array of LongInt; Index: Byte): LongInt;
begin
  if Length(Numbers) = 0 then Result := 0 else Result := Numbers[Index mod Length(Numbers)];
end;

function Spelled(Value: Int64): AnsiString;
begin
  Str(Value, Result);
end;

function Bundled(const Text: AnsiString; Value: Int64): TBundle;
begin
  Result := Default(TBundle);
  Result.Small := Byte(Value);
  Result.Text := Text;
  Result.Token := NewToken(Value);
end;

procedure Note(Value: Int64);
begin
  Digest := (Digest xor QWord(Value)) * 1099511628211;
end;

procedure NoteText(const Text: AnsiString);
var
  Each: Char;
begin
  for Each in Text do
    Note(Ord(Each));
end;

procedure NoteBytes(const Bytes: TBytes);
var
  Each: Byte;
begin
  for Each in Bytes do
    Note(Each);
end;

{ Notes the bits, and keeps the values so small that no expression overflows. }
procedure NoteReals(var Singles: TSingles; var Doubles: TDoubles);
var
  Index: LongInt;
begin
  for Index := 0 to 3 do
  begin
    Note(PLongInt(@Singles[Index])^);
    Note(PInt64(@Doubles[Index])^);
    if Abs(Singles[Index]) > 1000 then Singles[Index] := Index;
    if Abs(Doubles[Index]) > 1000 then Doubles[Index] := Index;
  end;
end;
