{ Prints type information. What a pointer leads to stands in its place. }
unit dumping;
{$mode objfpc}{$H+}

interface

var
  { Of the value whose fields are being shown. }
  Start: Pointer;

procedure Dump(const Name: string; Size: SizeInt; Info: Pointer);
procedure DumpOffset(const Name: string; Whole: Pointer; var Field);
procedure DumpBits(const Name: string; const Value; Size: SizeInt);

implementation

uses TypInfo;

type
  { Reads packed data from left to right, and prints it. }
  TReader = object
    Next: PByte;
    { Tables of managed fields have another form, and lead to others of their kind. }
    IsInitTable: Boolean;
    function Take(Size: SizeInt): Int64;
    function Number(Size: SizeInt): Int64;
    function Address: Pointer;
    procedure Text;
    procedure Reference;
    procedure Info;
    procedure Ordinal(Kind: TTypeKind);
    procedure Fields;
    procedure Properties;
    procedure ClassData;
    procedure InterfaceData;
    procedure MethodData;
    procedure ProcedureData;
    procedure ArrayData;
  end;

procedure DumpInfo(Info: Pointer; IsInitTable: Boolean);
var
  Reader: TReader;
begin
  Reader.Next := Info;
  Reader.IsInitTable := IsInitTable;
  Write(' (');
  if Info <> nil then
    Reader.Info;
  Write(')');
end;

function TReader.Take(Size: SizeInt): Int64;
begin
  Result := 0;
  Move(Next^, Result, Size);
  Inc(Next, Size);
end;

function TReader.Number(Size: SizeInt): Int64;
begin
  Result := Take(Size);
  Write(' ', Result);
end;

function TReader.Address: Pointer;
begin
  Result := Pointer(Take(SizeOf(Pointer)));
end;

procedure TReader.Text;
begin
  Write(' "', PShortString(Next)^, '"');
  Inc(Next, Next^ + 1);
end;

{ A type with a name is shown in full on its own line. }
procedure TReader.Reference;
var
  Target: PPTypeInfo;
begin
  Target := Address;
  if Target = nil then
    Write(' nil')
  else if (Target^^.Name = '') or IsInitTable and (Target^^.Kind in [tkRecord, tkObject, tkArray]) then
    DumpInfo(Target^, IsInitTable)
  else
    Write(' ', Target^^.Name);
end;

procedure TReader.Ordinal(Kind: TTypeKind);
var
  Count: Int64;
begin
  if (TOrdType(Number(1)) in [otSQWord, otUQWord]) then
  begin
    Number(8);
    Number(8);
    Exit;
  end;
  Count := -Number(4);
  Inc(Count, Number(4) + 1);
  if Kind <> tkEnumeration then
    Exit;
  Reference;
  for Count := Count downto 0 do
    Text;
end;

procedure TReader.Fields;
var
  Count: LongInt;
begin
  DumpInfo(Address, True);
  Number(4);
  if IsInitTable then
    Write(' ', Address <> nil, ' ', Address <> nil);
  for Count := 1 to Number(4) do
  begin
    Reference;
    Number(SizeOf(SizeInt));
  end;
end;

procedure TReader.Properties;
var
  Count, Accessor: LongInt;
  Kinds: Byte;
begin
  for Count := 1 to Number(2) do
  begin
    Kinds := PPropInfo(Next)^.PropProcs;
    Reference;
    for Accessor := 0 to 2 do
      if (Kinds shr (2 * Accessor)) and 3 = ptStatic then
        Write(' ', Address <> nil)
      else
        Number(SizeOf(Pointer));
    Number(4);
    Number(4);
    Number(2);
    Number(1);
    Text;
  end;
end;

procedure TReader.ClassData;
var
  Own: TClass;
begin
  Own := TClass(Address);
  Write(' ', Own.ClassName, ' of ', Own.InstanceSize);
  Reference;
  Number(2);
  Text;
  Properties;
end;

procedure TReader.InterfaceData;
var
  Method, Parameter, Count: LongInt;
  HasResult: Boolean;
begin
  Reference;
  Number(1);
  Number(8);
  Number(8);
  Text;
  Properties;
  Number(2);
  for Method := 1 to SmallInt(Number(2)) do
  begin
    HasResult := PPointer(Next)^ <> nil;
    Reference;
    Number(2);
    Count := Number(2);
    Take(SizeOf(SizeInt));
    Write(' ', PShortString(Address)^);
    for Parameter := 1 to Count do
    begin
      Reference;
      Number(2);
      Write(' ', PShortString(Address)^);
      Address;
    end;
    if HasResult then
      Address;
  end;
end;

procedure TReader.MethodData;
var
  IsFunction: Boolean;
  Count, Parameter: LongInt;
begin
  IsFunction := TMethodKind(Number(1)) = mkFunction;
  Count := Number(1);
  for Parameter := 1 to Count do
  begin
    Number(2);
    Text;
    Text;
  end;
  if IsFunction then
  begin
    Text;
    Reference;
  end;
  Number(1);
  for Parameter := 1 to Count do
    Reference;
end;

procedure TReader.ProcedureData;
var
  Parameter: LongInt;
begin
  Number(2);
  Reference;
  for Parameter := 1 to Number(1) do
  begin
    Number(2);
    Reference;
    Text;
  end;
end;

procedure TReader.ArrayData;
var
  Dimension: LongInt;
begin
  Number(SizeOf(SizeInt));
  Number(SizeOf(SizeInt));
  Reference;
  for Dimension := 1 to Number(1) do
    Reference;
end;

procedure TReader.Info;
var
  Kind: TTypeKind;
begin
  Kind := TTypeKind(Take(1));
  Write(Kind);
  Text;
  case Kind of
    tkInteger, tkChar, tkEnumeration, tkBool, tkWChar, tkInt64, tkQWord: Ordinal(Kind);
    tkFloat, tkSString: Number(1);
    tkAString: Number(2);
    tkSet:
      begin
        Number(1);
        Number(SizeOf(SizeInt));
        Reference;
      end;
    tkRecord, tkObject: Fields;
    tkClass:
      if IsInitTable then Fields else ClassData;
    tkInterface: InterfaceData;
    tkMethod: MethodData;
    tkProcVar: ProcedureData;
    tkArray: ArrayData;
    tkDynArray:
      begin
        Number(SizeOf(SizeInt));
        Reference;
        Number(4);
        Reference;
        Text;
      end;
    tkClassRef, tkPointer: Reference;
  end;
end;

procedure Dump(const Name: string; Size: SizeInt; Info: Pointer);
begin
  Write(Name, ' of ', Size);
  DumpInfo(Info, False);
  if PTypeInfo(Info)^.Kind = tkClass then
    DumpInfo(PVmt(GetTypeData(Info)^.ClassType)^.vInitTable, True);
  WriteLn;
end;

procedure DumpOffset(const Name: string; Whole: Pointer; var Field);
begin
  WriteLn('  ', Name, ' at ', @Field - Whole);
end;

procedure DumpBits(const Name: string; const Value; Size: SizeInt);
var
  Index: SizeInt;
begin
  Write('  ', Name);
  for Index := 0 to Size - 1 do
    if PByte(@Value)[Index] <> 0 then
      Write(' ', Index, ':', HexStr(PByte(@Value)[Index], 2));
  WriteLn;
end;

end.
