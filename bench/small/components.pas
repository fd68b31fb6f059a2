program Components;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes;

type
  TCounter = class(TComponent)
  private
    FCount: Integer;
  published
    property Count: Integer read FCount write FCount;
  end;

var
  Counter: TCounter;
  Stream: TMemoryStream;

begin
  RegisterClass(TCounter);
  Counter := TCounter.Create(nil);
  Counter.Count := 3;
  Stream := TMemoryStream.Create;
  Stream.WriteComponent(Counter);
  Stream.Position := 0;
  WriteLn((Stream.ReadComponent(nil) as TCounter).Count);
end.
