{ Helpers of fpc's System unit, imported by their link names. }
{$mode objfpc}{$H+}
type
  TInts = array of Integer;

procedure TextAssign(var Target: Pointer; Source: Pointer); external name 'FPC_ANSISTR_ASSIGN';
function TextCompare(A, B: Pointer): SizeInt; external name 'FPC_ANSISTR_COMPARE';
function TextDiffers(A, B: Pointer): SizeInt; external name 'FPC_ANSISTR_COMPARE_EQUAL';
procedure WideAssign(var Target: Pointer; Source: Pointer); external name 'FPC_UNICODESTR_ASSIGN';
procedure WideHold(S: Pointer); external name 'FPC_UNICODESTR_INCR_REF';
procedure WideDrop(var S: Pointer); external name 'FPC_UNICODESTR_DECR_REF';
procedure ListHold(P: Pointer); external name 'FPC_DYNARRAY_INCR_REF';
procedure ListClear(var P: Pointer; Info: Pointer); external name 'FPC_DYNARRAY_CLEAR';
function Allocate(Size: PtrUInt): Pointer; external name 'FPC_GETMEM';
procedure Join(var Dest: RawByteString; const Parts: array of RawByteString; CodePage: Word); external name 'fpc_ansistr_concat_multi';
function Part(Source, Info: Pointer; Index, Count: SizeInt): TInts; external name 'FPC_DYNARR_COPY';
procedure Shorten(out Dest: OpenString; const Source: RawByteString); external name 'FPC_ANSISTR_TO_SHORTSTR';
procedure Spell(Value: ValReal; Width, Precision, Kind: SizeInt; out S: OpenString); external name 'FPC_SHORTSTR_FLOAT';
function Parse(Size: SizeInt; const S: RawByteString; out Code: SizeInt): ValSInt; external name 'FPC_VAL_SINT_ANSISTR';
function IsA(Kind: TClass; Instance: TObject): Boolean; external name 'FPC_DO_IS';
procedure Hold(Value: Pointer); external name 'FPC_INTF_INCR_REF';
procedure Drop(var Value: Pointer); external name 'FPC_INTF_DECR_REF';

var
  Joined: RawByteString;
  Short: string[5];
  Code: SizeInt;
  Counted: TInterfacedObject;
  A, B: AnsiString;
  U, V: UnicodeString;
  List: TInts;
  P: Pointer;
begin
  A := 'aaa';
  UniqueString(A);
  TextAssign(Pointer(B), Pointer(A));
  WriteLn(B, ' ', StringRefCount(A));
  B := 'b';
  WriteLn(TextCompare(Pointer(A), Pointer(B)) < 0, ' ', TextDiffers(Pointer(A), Pointer(B)) <> 0);
  U := 'uuu';
  UniqueString(U);
  WideAssign(Pointer(V), Pointer(U));
  P := Pointer(U);
  WideHold(P);
  WriteLn(StringRefCount(U));
  WideDrop(P);
  WriteLn(StringRefCount(U));
  SetLength(List, 2);
  P := Pointer(List);
  ListHold(P);
  ListClear(P, TypeInfo(TInts));
  WriteLn(P = nil, ' ', Length(List));
  FreeMem(Allocate(16));
  Join(Joined, [A, B, 'cde'], CP_ACP);
  Shorten(Short, Joined);
  WriteLn(Joined, ' ', Short);
  List := [1, 2, 3, 4];
  List := Part(Pointer(List), TypeInfo(TInts), 1, 2);
  WriteLn(List[0], List[1], ' ', Length(List));
  Spell(2.5, 0, 2, 1, Short);
  WriteLn(Short, ' ', Parse(4, '-17', Code), ' ', Code);
  Counted := TInterfacedObject.Create;
  P := Pointer(IInterface(Counted));
  Hold(P);
  WriteLn(IsA(TInterfacedObject, Counted), ' ', IsA(TAggregatedObject, Counted), ' ', Counted.RefCount > 0);
  Drop(P);
  WriteLn(P = nil);
end.
