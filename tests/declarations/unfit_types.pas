{$mode objfpc}{$H+}{$modeswitch typehelpers}
program UnfitTypes;

type
  PLoop = ^PLoop; { error: point to itself }
  TNames = bitpacked array[0..1] of string; { error: reference-counted }
  TWidest = -1..High(QWord); { error: no integer type }
  TAnswer = (No = False); { error: expected an integer }
  TEvent = procedure of object;

  TWindow = class
    procedure Paint(var Message); message 15;
    procedure Erase(var Message); message 15; { error: another method handles }
    destructor Close(Code: Integer); virtual; abstract; { error: takes no parameters }
  end;

  TOld = object
    procedure Show; virtual; abstract;
  end;

  TOlder = object(TOld)
    procedure Show(Mode: Byte); virtual; abstract; { error: to override }
  end;

  TOldHelper = type helper for TOld { error: a helper can extend }
  end;

  IRemote = dispinterface { error: needs a GUID }
    procedure Send(Id: TGuid); { error: OLE automation }
  end;

const
  Code: array[0..1] of Char = 'abc'; { error: longer than the array }
  Primes: array of Byte = [2, 3]; { error: in parentheses }
  Somebody: TObject = TObject(1); { error: instance is nil }

var
  System: Integer; { error: already declared }

procedure TWindow.Paint(var Message); begin end;
procedure TWindow.Erase(var Message); begin end;
procedure Log(const Target: Text); begin end; { error: only be passed as a `var` }
procedure Fill(Value: Variant = 0); begin end; { error: cannot have a default value }
operator := (Id: TGuid): TGuid; begin end; { error: two different types }

begin
end.
