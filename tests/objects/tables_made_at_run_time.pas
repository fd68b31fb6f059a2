{ %CPU=x86_64,i386 }
{ Classes and type information that the program builds itself, in fpc's layout. }
{$mode objfpc}{$H+}
uses TypInfo;

type
  TBase = class(TInterfacedObject)
    Title: string;
  end;

  TFieldTable = packed record
    Before: array[0..63] of Byte;
    Kind: TTypeKind;
    NameLength: Byte;
    Terminator: Pointer;
    Size: LongInt;
    InitOffsetOp, ManagementOp: Pointer;
    FieldCount: LongInt;
    FieldType: PPointer;
    FieldOffset: SizeInt;
  end;

  TDynArrayInfo = packed record
    Kind: TTypeKind;
    NameLength: Byte;
    ElementSize: SizeInt;
    Element: PPointer;
    VariantType: LongInt;
    ManagedElement: PPointer;
  end;

  TPlainPair = record
    Number: PtrInt;
    Text: Pointer;
  end;
  PPlainPair = ^TPlainPair;

function CopyValue(Source, Dest, Info: Pointer): SizeInt; external name 'FPC_COPY';

var
  TextInfo, PairInfo: Pointer;
  Parent: TClass;
  Vmt: PVmt;
  Text: string;

function TableOf(Kind: TTypeKind; Size, Offset: SizeInt): Pointer;
var
  Table: ^TFieldTable;
begin
  Table := AllocMem(SizeOf(TFieldTable));
  FillChar(Table^.Before, SizeOf(Table^.Before), $77);
  Table^.Kind := Kind;
  Table^.Size := Size;
  Table^.FieldCount := 1;
  Table^.FieldType := @TextInfo;
  Table^.FieldOffset := Offset;
  Result := @Table^.Kind;
end;

procedure UseClass(Kind: TClass; HasExtraField: Boolean);
var
  Made: TObject;
  Reference: IUnknown;
begin
  Made := Kind.Create;
  TBase(Made).Title := Text;
  if HasExtraField then
    PAnsiString(PByte(Made) + TBase.InstanceSize)^ := Text;
  Write(Made is TBase, ' ', Made is Kind, ' ', Made is TInterfacedObject, ' ', StringRefCount(Text));
  Reference := TBase(Made);
  Reference := nil;
  WriteLn(' ', StringRefCount(Text));
end;

procedure Classes;
begin
  Vmt := AllocMem(SizeOf(TVmt) + SizeOf(Pointer));
  Move(Pointer(TBase)^, Vmt^, SizeOf(TVmt));
  UseClass(TClass(Vmt), False);
  Parent := TBase;
  Vmt^.vParentRef := @Parent;
  UseClass(TClass(Vmt), False);
  Vmt^.vInitTable := nil;
  UseClass(TClass(Vmt), False);
  Vmt^.vInitTable := TableOf(tkClass, SizeOf(Pointer), TBase.InstanceSize);
  Inc(Vmt^.vInstanceSize, SizeOf(Pointer));
  Dec(Vmt^.vInstanceSize2, SizeOf(Pointer));
  UseClass(TClass(Vmt), True);
end;

procedure Records;
var
  Pairs: array[0..1] of TPlainPair;
begin
  FillChar(Pairs, SizeOf(Pairs), $55);
  InitializeArray(@Pairs, PairInfo, 2);
  WriteLn(Pairs[1].Text = nil, ' ', Byte(Pairs[1].Number));
  Pairs[0].Number := 7;
  string(Pairs[0].Text) := Text;
  WriteLn(CopyValue(@Pairs[0], @Pairs[1], PairInfo) = SizeOf(TPlainPair));
  WriteLn(Pairs[1].Number, ' ', StringRefCount(Text));
  FinalizeArray(@Pairs, PairInfo, 2);
  WriteLn(StringRefCount(Text));
end;

procedure DynamicArrays;
var
  Info: TDynArrayInfo;
  Items: Pointer = nil;
  Count: SizeInt = 3;
begin
  Info := Default(TDynArrayInfo);
  Info.Kind := tkDynArray;
  Info.ElementSize := SizeOf(TPlainPair);
  Info.Element := @PairInfo;
  Info.ManagedElement := @PairInfo;
  DynArraySetLength(Items, @Info, 1, @Count);
  string(PPlainPair(Items)[0].Text) := Text;
  string(PPlainPair(Items)[2].Text) := Text;
  Count := 2;
  DynArraySetLength(Items, @Info, 1, @Count);
  WriteLn(StringRefCount(Text));
  DynArrayClear(Items, @Info);
  WriteLn(StringRefCount(Text));
end;

begin
  TextInfo := TypeInfo(AnsiString);
  PairInfo := TableOf(tkRecord, SizeOf(TPlainPair), SizeOf(PtrInt));
  Text := 'text';
  UniqueString(Text);
  Classes;
  Records;
  DynamicArrays;
end.
