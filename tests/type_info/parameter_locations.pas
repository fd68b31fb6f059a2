{ %SKIPTARGET=win64 }
{ %CPU=x86_64 }
{ The method data of an interface says in which register or stack slot each parameter travels. }
{$mode objfpc}{$H+}{$M+}
uses TypInfo;

type
  TTiny = record A, B: Byte; end;
  TOdd = record A, B, C: Byte; end;
  TPair = record A: Int64; B: LongInt; end;
  TMixed = record A: Double; B: Single; end;
  TPoint = record X, Y: Single; end;
  TLarge = record A, B, C: Int64; end;
  TEmpty = record end;
  TEvent = procedure of object;
  TSmallSet = set of 0..7;

  ISample = interface
    procedure None;
    function Ordinals(A: Byte; B: SmallInt; C: LongInt; D: Int64; E: Boolean; F: Word; G: Char): Byte;
    function Reals(A: Single; B: Double; C: Extended; D: Currency; E: Comp): Single;
    function Many(A, B, C, D, E, F, G, H, I: Double; J: Single): Double;
    function Wide(A: Pointer): Extended;
    function Money: Currency;
    function Text(const A: string; var B: LongInt; const C: array of Byte): string;
    function Records(A: TTiny; B: TOdd; C: TPair; D: TMixed; E: TPoint): TPair;
    function Spilled(A: TLarge; const B: TLarge; C, D, E: TPair; F: Byte): TLarge;
    function Others(A: TEvent; B: TSmallSet; C: ShortString; D: Variant): TMixed;
    function Hollow(A: TEmpty): TEvent;
    function Foreign(A: LongInt; const B: TLarge): LongInt; cdecl;
    function Guarded(A: LongInt): LongInt; safecall;
    function Windows(A: LongInt; B: Double; C: TPair; D: Single; E: Byte): Double; ms_abi_default;
  end;

procedure Show(const Name: string; Locations: PParameterLocations);
var
  I: Integer;
begin
  Write('  ', Name, ':');
  if Locations <> nil then
    for I := 0 to Locations^.Count - 1 do
      with Locations^.Location[I]^ do
        Write(' (', Reference, ' ', RegType, ' ', RegSub, ' ', RegNumber, ' ', Offset, ')');
  WriteLn;
end;

var
  Table: PIntfMethodTable;
  I, J: Integer;
begin
  Table := PInterfaceData(GetTypeData(TypeInfo(ISample)))^.MethodTable;
  for I := 0 to Table^.Count - 1 do
    with Table^.Method[I]^ do
    begin
      WriteLn(Name, ' ', StackSize);
      for J := 0 to ParamCount - 1 do
        Show(Param[J]^.Name, Param[J]^.ParaLocs);
      if ResultType <> nil then
        Show('result', PPointer(ResultLocs)^);
    end;
end.
