{ %CPU=x86_64,i386,aarch64,arm }
program FaultsUnwindLikeExceptions;
{$mode objfpc}{$H+}

uses
  SysUtils;

type
  TWitness = class(TInterfacedObject)
    destructor Destroy; override;
  end;

destructor TWitness.Destroy;
begin
  WriteLn('released');
end;

var
  Nowhere: PInteger;
  Zero: Integer;
  Digits: array[0..3] of Integer;

procedure Fault(Kind: Integer);
var
  Witness: IInterface;
  Small: Byte;
begin
  Witness := TWitness.Create;
  try
    case Kind of
      0: Nowhere^ := 1;
      1: Zero := Kind div Zero;
      {$push}{$R+}{$Q+}
      2: Digits[Kind + 2] := 1;
      3: Small := Kind * 100;
      4: Zero := High(Int64) + Kind;
      {$pop}
      5: (TObject(Witness as TObject) as Exception).Free;
    end;
  finally
    WriteLn('finally ', Kind);
  end;
end;

var
  Kind: Integer;

begin
  for Kind := 0 to 5 do
    try
      Fault(Kind);
    except
      on E: Exception do
        WriteLn(E.ClassName, ': ', E.Message);
    end;
end.
