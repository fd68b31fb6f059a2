{ Every way to name a register. The model fails any access that is not 32 bits wide. }
program RegisterForms;

{$mode objfpc}{$H+}
{$modeswitch advancedrecords}

uses
  SysUtils, Classes;

const
  Address = {$ifdef ESP32C3} $60004004 {$else} $3FF44004 {$endif};

type
  TFields = bitpacked record
    First: Boolean;
    Mode: 0..7;
    Rest: 0..15;
    Second: Byte;
    Straddling: 0..1023;
    Top: 0..63;
  end;
  TPacked = packed record
    Levels: LongWord;
    procedure Put(Value: LongWord);
  end;
  TFlags = bitpacked array[0..31] of Boolean;
  TPins = set of 0..31;
  THolder = class
    Register: PLongWord;
    procedure Put(var Target: LongWord; Value: LongWord); virtual;
  end;

var
  Levels: LongWord absolute Address;
  Fields: TFields absolute Address;
  Flags: TFlags absolute Address;
  Pins: TPins absolute Address;
  ManyPins: set of 0..39 absolute Address;

const
  Table: array[0..0] of PLongWord = (PLongWord(Address));

procedure TPacked.Put(Value: LongWord);
begin
  Levels := Value;
  Levels := Value + 1;
end;

procedure THolder.Put(var Target: LongWord; Value: LongWord);
begin
  Target := Value;
  Target := Value + 1;
end;

procedure Twice(Target: PLongWord; Value: LongWord); noinline;
begin
  Target^ := Value;
  Target^ := Value + 1;
end;

procedure SetMode(var Target: TFields; Mode: Byte); noinline;
begin
  Target.Mode := Mode;
end;

procedure Flip(var Target: TPacked); noinline;
begin
  Target.Levels := Target.Levels xor 4;
end;

procedure PassedOn;
var
  Holder: THolder;
  List: TList;
  Number: PtrUInt;
  Overlay: PLongWord absolute Number;
  Shadow: TPacked = (Levels: 0);
begin
  Holder := THolder.Create;
  Holder.Register := @Levels;
  List := TList.Create;
  List.Add(Holder.Register);
  Twice(Holder.Register, 10);
  Holder.Put(Levels, 12);
  PLongWord(List[0])^ := 14;
  PLongWord(List[0])^ := 15;
  Table[0]^ := 16;
  Table[0]^ := 17;
  Number := Address;
  Overlay^ := 18;
  Overlay^ := 19;
  TPacked(List[0]^).Put(20);
  Flip(Shadow);
  Flip(TPacked(Levels));
end;

procedure Parts;
var
  Copy: TFields;
begin
  Levels := 0;
  Fields.First := True;
  SetMode(Fields, 5);
  Fields.Second := $12;
  Fields.Straddling := 3;
  Flags[9] := False;
  Include(Pins, 5);
  Copy := Fields;
  Copy.Second := 0;
  Fields := Copy;
  WriteLn(Byte(Levels), ' ', Hi(Levels), ' ', Fields.Mode, ' ', Flags[16], ' ', 5 in ManyPins);
end;

procedure ByTheLibrary;
var
  Value: LongWord;
begin
  Value := 30;
  Move(Value, Levels, 4);
  Move(Value, Levels, 4);
  FillDWord(Levels, 1, 31);
  FillChar(Levels, 4, 0);
  InterlockedIncrement(Levels);
  InterlockedIncrement(Levels);
  Levels.SetBit(4);
  Levels.ClearBit(1);
  Levels := Levels;
end;

begin
  Levels := 1;
  Levels := 1;
  Inc(Levels);
  PassedOn;
  Parts;
  ByTheLibrary;
end.
