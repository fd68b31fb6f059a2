{ TypInfo decodes the type data of every kind of type. }
program type_data;
{$mode objfpc}{$H+}

uses
  TypInfo;

type
  TColour = (Red, Green, Blue);
  TCool = Green..Blue;
  TColours = set of TColour;
  TSmall = 1..300;
  THuge = -5..5000000000;
  TName = string[10];
  TGrid = array[1..2, TColour] of string;
  TWords = array of Word;
  TPerson = record Age: Byte; Name: string; end;
  PPerson = ^TPerson;
  TFilter = function(Count: Integer; var Data; const Items: array of Byte): Boolean; cdecl;
  TEvent = function(Sender: TObject; out Colour: TColour; Items: array of Word): string of object;
{$M+}
  IGreeter = interface ['{20000000-0000-0000-0000-0000000000AB}']
    function Greet(const Name: string; Times: Byte): Word;
    procedure Leave;
  end;
{$interfaces corba}
  IRaw = interface ['raw'] end;

function Open(Info: PTypeInfo): PTypeData;
begin
  Write(Info^.Name, ' ', Info^.Kind, ': ');
  Result := GetTypeData(Info);
end;

procedure ShowEvent;
var
  Cursor: PByte;
  Index: Integer;
begin
  with Open(TypeInfo(TEvent))^ do
  begin
    Write(MethodKind);
    Cursor := @ParamList;
    for Index := 1 to ParamCount do
    begin
      Cursor := AlignTParamFlags(Cursor);
      Write(' ', PWord(Cursor)^, PShortString(Cursor + 2)^);
      Inc(Cursor, 3 + Cursor[2]);
      Inc(Cursor, 1 + Cursor^);
    end;
    WriteLn(' ', PShortString(Cursor)^, ' ', PPTypeInfo(AlignPTypeInfo(Cursor + 1 + Cursor^)^)^^.Kind);
  end;
end;

begin
  with Open(TypeInfo(TCool))^ do
    WriteLn(MinValue, ' ', MaxValue, ' ', BaseType^.Name, ' ', GetEnumName(TypeInfo(TCool), 2));
  with Open(TypeInfo(TColours))^ do
    WriteLn(SetSize, ' ', CompType^.Name, ' ', SetToString(PTypeInfo(TypeInfo(TColours)), 5, True));
  with Open(TypeInfo(TSmall))^ do WriteLn(OrdType, ' ', MinValue, ' ', MaxValue);
  with Open(TypeInfo(THuge))^ do WriteLn(OrdType, ' ', MinInt64Value, ' ', MaxInt64Value);
  with Open(TypeInfo(WordBool))^ do WriteLn(OrdType, ' ', MinValue);
  with Open(TypeInfo(Currency))^ do WriteLn(FloatType);
  with Open(TypeInfo(TName))^ do WriteLn(MaxLength);
  with Open(TypeInfo(UTF8String))^ do WriteLn(CodePage);
  with Open(TypeInfo(TGrid))^.ArrayData do WriteLn(ElCount, ' ', ElType^.Name, ' ', DimCount, ' ', Dims[1]^.Name);
  with Open(TypeInfo(TWords))^ do WriteLn(elSize, ' ', ElType2^.Name, ' ', varType, ' ', ElType = nil, ' ', DynUnitName);
  with Open(TypeInfo(TPerson))^ do WriteLn(TotalFieldCount, ' ', RecInitData^.ManagedFieldCount, ' ', RecSize = SizeOf(TPerson));
  with Open(TypeInfo(PPerson))^ do WriteLn(RefType^.Name);
  with Open(TypeInfo(TClass))^ do WriteLn(InstanceType^.Name);
  with Open(TypeInfo(TFilter))^.ProcSig do
    WriteLn(CC, ' ', ResultType^.Name, ' ', ParamCount, ' ', GetParam(1)^.ParamType = nil, ' ', GetParam(2)^.Name);
  ShowEvent;
  with PInterfaceData(Open(TypeInfo(IGreeter)))^, MethodTable^ do
    WriteLn(GUID.D4[7], ' ', UnitName, ' ', RTTICount, ' ', Method[0]^.Param[2]^.Name, ' ', Method[1]^.Name);
  with PInterfaceRawData(Open(TypeInfo(IRaw)))^ do WriteLn(IIDStr, ' ', Parent = nil);
end.
