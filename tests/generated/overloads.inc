{$modeswitch advancedrecords}
uses SysUtils, Variants;
type
  TDigit = 0..9;
  TOwnInteger = type LongInt;
  TShade = (Dark, Grey, Light);
  TDim = Dark..Grey;
  TShades = set of TShade;
  TByteSet = set of Byte;
  TCharSet = set of AnsiChar;
  TBrief = string[3];
  TWestern = type AnsiString(1252);
  TLetters = array[0..3] of AnsiChar;
  TManyLetters = array[0..299] of AnsiChar;
  TWideLetters = array[0..3] of WideChar;
  TNumbers = array of LongInt;
  TTriple = array[0..2] of LongInt;
  TAction = procedure;
  TTaker = procedure(Value: LongInt);
  TGetter = function: LongInt;
  TEvent = procedure of object;
  IBase = interface
    ['{00000001-0000-0000-0000-000000000000}']
  end;
  IDerived = interface(IBase)
    ['{00000002-0000-0000-0000-000000000000}']
  end;
  TBase = class(TInterfacedObject, IBase)
    procedure Act;
  end;
  TDerived = class(TBase, IDerived);
  TBaseClass = class of TBase;
  TWrapped = record
    Value: LongInt;
    class operator {$ifdef FPC_DELPHI}Implicit{$else}:={$endif}(From: LongInt): TWrapped;
    class operator {$ifdef FPC_DELPHI}Implicit{$else}:={$endif}(From: TTaker): TWrapped;
    class operator {$ifdef FPC_DELPHI}Implicit{$else}:={$endif}(From: TWrapped): Double;
  end;

class operator TWrapped.{$ifdef FPC_DELPHI}Implicit{$else}:={$endif}(From: LongInt): TWrapped;
begin
  Write('from a number, ');
  Result.Value := From;
end;

class operator TWrapped.{$ifdef FPC_DELPHI}Implicit{$else}:={$endif}(From: TTaker): TWrapped;
begin
  Write('from a routine, ');
  Result.Value := 0;
end;

class operator TWrapped.{$ifdef FPC_DELPHI}Implicit{$else}:={$endif}(From: TWrapped): Double;
begin
  Write('to a real, ');
  Result := From.Value;
end;

procedure TBase.Act;
begin
end;

procedure Act;
begin
end;

procedure Take(Value: LongInt);
begin
end;

function Seven: LongInt;
begin
  Result := 7;
end;

var
  VBase: TBase;
  VDigit: TDigit;
