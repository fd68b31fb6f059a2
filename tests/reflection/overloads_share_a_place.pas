{ A published method has the place and the spelling of its name's first declaration. }
{$mode objfpc}{$M+}
type
  TSuite = class
  protected
    procedure second(Count: Integer); overload;
  published
    procedure First;
    procedure Second; overload;
  end;

  TMethodTable = packed record
    Count: LongWord;
    Entries: packed array[0..1] of packed record
      Name: PShortString;
      Code: CodePointer;
    end;
  end;

procedure TSuite.second(Count: Integer); begin end;
procedure TSuite.First; begin end;
procedure TSuite.Second; begin end;

begin
  with TMethodTable(PVmt(TSuite)^.vMethodTable^) do
    WriteLn(Count, ' ', Entries[0].Name^, ' ', Entries[1].Name^);
end.
