{ %TARGET=win64 }
{ Every WideString variable owns a BSTR that COM could free, and none is lost or freed twice. }
program wide_string_lifetimes;
{$mode objfpc}{$H+}
uses
  Windows, SysUtils, TypInfo, Variants;

function SysAllocStringLen(Source: PWideChar; Count: LongWord): Pointer; stdcall; external 'oleaut32.dll';
function SysReAllocStringLen(var S: WideString; Source: PWideChar; Count: LongWord): LongBool; stdcall;
  external 'oleaut32.dll';
function ByteCount(const S: WideString): LongWord; stdcall; external 'oleaut32.dll' name 'SysStringByteLen';

{ ---- The program's imports of the allocator are replaced, to keep a list of what is alive ---- }

var
  Allocate: function(Source: PWideChar; Count: LongWord): Pointer; stdcall;
  Release: procedure(S: Pointer); stdcall;
  Clear: function(var Value: TVarData): HResult; stdcall;
  Alive: array[0..999] of Pointer;
  AliveCount, Strays: Integer;

function NotingAllocate(Source: PWideChar; Count: LongWord): Pointer; stdcall;
begin
  Result := Allocate(Source, Count);
  Alive[AliveCount] := Result;
  Inc(AliveCount);
end;

function Forget(S: Pointer): Boolean;
var
  Index: SizeInt;
begin
  Index := IndexQWord(Alive, AliveCount, QWord(S));
  Result := Index >= 0;
  if Result then
  begin
    Dec(AliveCount);
    Alive[Index] := Alive[AliveCount];
  end;
end;

procedure NotingRelease(S: Pointer); stdcall;
begin
  if Forget(S) then
    Release(S)
  else if S <> nil then
    Inc(Strays);
end;

function NotingClear(var Value: TVarData): HResult; stdcall;
begin
  if Value.VType = varOleStr then
    Forget(Value.VOleStr);
  Result := Clear(Value);
end;

function Intercept(Name: PChar; Replacement: Pointer): Pointer;
const
  ImportDirectoryOffset = 144;
var
  Image: PByte;
  Descriptor: PLongWord;
  Slot: PPointer;
  Protection: DWord;
begin
  Result := GetProcAddress(GetModuleHandle('oleaut32.dll'), Name);
  Image := PByte(HInstance);
  Descriptor := PLongWord(Image + PLongWord(Image + PImageDosHeader(Image)^.e_lfanew + ImportDirectoryOffset)^);
  while Descriptor[4] <> 0 do
  begin
    Slot := PPointer(Image + Descriptor[4]);
    while Slot^ <> nil do
    begin
      if (Slot^ = Result) and VirtualProtect(Slot, SizeOf(Slot^), PAGE_READWRITE, Protection) then
        Slot^ := Replacement;
      Inc(Slot);
    end;
    Inc(Descriptor, 5);
  end;
end;

type
  TPair = record
    Number: Integer;
    Names: array[0..1] of WideString;
  end;
  TWides = array of WideString;
{$M+}
  THolder = class
  private
    FText: WideString;
    procedure SetText(Value: WideString);
  published
    property Direct: WideString read FText write FText;
    property Indirect: WideString read FText write SetText;
  end;

procedure THolder.SetText(Value: WideString);
begin
  FText := Value + '!';
end;

const
  First: WideString = 'first';
  Pair: TPair = (Number: 1; Names: ('left', 'right'));
  List: TWides = ('one', 'two');
{$J-}
  Fixed: WideString = 'fixed';

var
  Shared: WideString;

threadvar
  Own: WideString;

procedure FirstValues;
var
  Empty: WideString;
begin
  SysReAllocStringLen(First, 'from COM', 8);
  SysReAllocStringLen(Pair.Names[1], 'too', 3);
  Pair.Names[0][1] := 'L';
  WriteLn(First, ' ', Pair.Names[0], ' ', Pair.Names[1], ' ', List[1], ' ', Fixed);
  WriteLn(ByteCount(Fixed), ' ', ByteCount('abc'));
  Pointer(Empty) := SysAllocStringLen(nil, 0);
  WriteLn(Pointer(Empty) <> nil, ' ', Empty = '', ' ', Length(Empty));
end;

function Changed(S: WideString): WideString;
begin
  PWideChar(S)^ := '*';
  Result := S;
end;

procedure Scribble(S: WideString);
begin
  PWideChar(S)^ := '*';
end;

function ChangedPair(P: TPair): TPair;
begin
  P.Names[0][1] := '*';
  Result := P;
end;

function Joined(Items: array of WideString): WideString;
var
  Item: WideString;
begin
  Items[0][1] := '*';
  Result := '';
  for Item in Items do
    Result := Result + Item;
end;

function Emptied(out S: WideString): Boolean;
begin
  Result := S = '';
  S := 'out';
end;

function Spoiled: WideString;
begin
  Shared := 'spoiled';
  Result := '-';
end;

procedure Copies;
var
  A, B: WideString;
  Local: WideString = 'local';
  P, Q: TPair;
begin
  A := 'text';
  B := A;
  B[1] := 'n';
  Local[1] := 'v';
  Scribble(A);
  WriteLn(A, ' ', B, ' ', Local, ' ', Changed(A), ' ', Changed('literal'), ' ', A, ' ', Emptied(B), ' ', B);
  P.Names[0] := A;
  Q := P;
  P := P;
  WriteLn(Pointer(P.Names[0]) = Pointer(Q.Names[0]), ' ', ChangedPair(P).Names[0], ' ', P.Names[0]);
  WriteLn(Joined([A, 'b', A + B]), ' ', A);
  Own := A;
  Write(Own, ' ');
  Own := '';
  Shared := 'kept';
  A := Shared + Spoiled + A;
  Shared := '';
  WriteLn(Copy(A, Length(A) - 4, 5));
end;

procedure Arrays;
var
  A, B: TWides;
  P: ^TPair;
  Q: TPair;
begin
  A := ['a', 'b', 'c'];
  B := A;
  SetLength(B, 4);
  B[0][1] := 'x';
  Insert(A, B, 1);
  Insert(A[2], B, 0);
  Delete(B, 2, 1);
  B := Concat(B, Copy(A, 1, 1));
  WriteLn(Joined(A), ' ', Joined(B));
  New(P);
  P^.Names[1] := 'heap';
  CopyArray(@Q, P, TypeInfo(TPair), 1);
  Dispose(P);
  WriteLn(Q.Names[1]);
  FinalizeArray(@Q.Names, TypeInfo(WideString), 2);
  WriteLn(Q.Names[1] = '');
end;

procedure Editing;
var
  W: WideString;
  C: WideChar;
  Buffer: array[0..7] of WideChar;
  Short: ShortString;
  Number, Code: Integer;
begin
  W := 'ab'#0'd';
  W := W + W;
  C := 'e';
  W := W + C;
  Write(Length(W), ' ', Pos(#0, W), ' ', Pos('da', W), ' ', Pos(C, W), ' ', Pos(W, W), ' ', Pos('b', W, 3), ' ');
  SetLength(W, 2);
  Insert(W, W, 2);
  Insert('z', W, 99);
  Delete(W, 1, 1);
  W := C + W + C;
  WriteLn(W, ' ', StrLen(PWideChar(W)), ' ', Copy(W, 0, 2), Copy(W, 9, 1), ' ', UpCase(W), ' ', W < 'f', ' ', W = C);
  Buffer := W;
  W := Buffer;
  Short := W;
  W := Short + W;
  Write(W, ' ');
  SetString(W, PWideChar(W) + 1, 3);
  Write(W, ' ');
  SetString(W, PChar('narrow'), 3);
  Write(W:5, ' ');
  Str(42, W);
  Val(W + '1', Number, Code);
  WriteStr(W, Number, ' ', W);
  ReadStr(W, Code, W);
  WriteLn(Code, W);
  case W of
    '': WriteLn('empty');
    ' 42': WriteLn('matched');
  end;
  for C in W do
    Write(Ord(C), ' ');
  WriteLn(Format('%s', [W]), WideFormat('%s', [W]), Length(UTF8Encode(W + #$416)));
end;

procedure Failing(S: WideString);
var
  Local: WideString;
begin
  Local := S + S;
{$push}{$R+}
  Write(Local[Length(Local)], ' ');
  Write(Local[Length(Local) + 1]);
{$pop}
end;

procedure Unwinding;
begin
  try
    Failing('xy');
  except
    on E: ERangeError do
      WriteLn(E.ClassName);
  end;
end;

procedure Properties;
var
  Holder: THolder;
begin
  Holder := THolder.Create;
  SetWideStrProp(Holder, 'Direct', 'wide');
  SetStrProp(Holder, 'Indirect', GetStrProp(Holder, 'Direct'));
  SetUnicodeStrProp(Holder, 'Indirect', GetUnicodeStrProp(Holder, 'Direct'));
  WriteLn(GetWideStrProp(Holder, 'Indirect'), ' ', GetPropValue(Holder, 'Direct'));
  Holder.Free;
end;

procedure InVariants;
var
  V, Other: Variant;
  Ole: OleVariant;
  W: WideString;
  U: UnicodeString;
begin
  W := 'a'#0'b';
  V := W;
  Other := V;
  U := Other + W;
  Write(VarType(V), ' ', ByteCount(WideString(Pointer(TVarData(Other).VOleStr))), ' ', Length(U), ' ');
  V := 'narrow';
  Ole := V;
  W := Ole;
  WriteLn(VarType(V), ' ', VarType(Ole), ' ', W);
end;

procedure Run(Test: TProcedure);
begin
  Test();
  if (AliveCount <> 0) or (Strays <> 0) then
    WriteLn('lost: ', AliveCount, ', freed without being alive: ', Strays);
  AliveCount := 0;
  Strays := 0;
end;

var
  Probe: WideString;
begin
  FirstValues;
  Pointer(Allocate) := Intercept('SysAllocStringLen', @NotingAllocate);
  Pointer(Release) := Intercept('SysFreeString', @NotingRelease);
  Pointer(Clear) := Intercept('VariantClear', @NotingClear);
  SetLength(Probe, 1);
  WriteLn('noted: ', AliveCount);
  Probe := '';
  Run(@Copies);
  Run(@Arrays);
  Run(@Editing);
  Run(@Unwinding);
  Run(@Properties);
  Run(@InVariants);
end.
