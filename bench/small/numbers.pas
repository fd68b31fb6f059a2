program Numbers;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes;

function Ascending(Left, Right: Pointer): Integer;
begin
  Result := PtrInt(Left) - PtrInt(Right);
end;

var
  List: TFPList;
  Item: Pointer;
  Index: Integer;

begin
  List := TFPList.Create;
  for Index := 1 to ParamCount do
    List.Add(Pointer(PtrInt(StrToIntDef(ParamStr(Index), 0))));
  List.Sort(@Ascending);
  for Item in List do
    WriteLn(PtrInt(Item));
  List.Free;
end.
