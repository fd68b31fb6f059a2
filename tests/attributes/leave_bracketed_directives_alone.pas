{$mode delphi}

const
  Identity = '{6B1F2A10-5C3D-4E7F-8A9B-0C1D2E3F4A5B}';

type
  Static = class(TCustomAttribute);
  IKnown = interface
    [Identity]
    procedure Run;
  end;
  TPlain = function: Integer; [cdecl];
  [Static] TOther = procedure;

[Static] const Two = 2;
var [Static] [Volatile] Count: Integer;

function Seven: Integer; [cdecl, public, alias: 'seven'];
begin
  Result := 7;
end;

function Again: Integer; cdecl; external name 'seven';

[Static]
procedure Show([Static] Plain: TPlain);
var
  [Static] Local: Integer;
begin
  Local := Plain();
  WriteLn(Local, ' ', HexStr(TGuid(IKnown).D1, 8));
end;

begin
  Count := Two;
  Show(Again);
  WriteLn(Count);
end.
