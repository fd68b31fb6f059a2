{ The table of routines that implements variants. }

type
  PVariantManager = ^TVariantManager;
  TVariantManager = record
    VarToInt: function(const Source: Variant): LongInt;
    VarToInt64: function(const Source: Variant): Int64;
    VarToWord64: function(const Source: Variant): QWord;
    VarToBool: function(const Source: Variant): Boolean;
    VarToReal: function(const Source: Variant): Extended;
    VarToTDateTime: function(const Source: Variant): TDateTime;
    VarToCurr: function(const Source: Variant): Currency;
    VarToPStr: procedure(var Dest; const Source: Variant);
    VarToLStr: procedure(var Dest: AnsiString; const Source: Variant);
    VarToWStr: procedure(var Dest: WideString; const Source: Variant);
    VarToIntf: procedure(var Dest: IInterface; const Source: Variant);
    VarToDisp: procedure(var Dest: IDispatch; const Source: Variant);
    VarToDynArray: procedure(var Dest: Pointer; const Source: Variant; ArrayType: Pointer);

    VarFromBool: procedure(var Dest: Variant; const Source: Boolean);
    { Range is the size of the source's type, negated if that is signed. }
    VarFromInt: procedure(var Dest: Variant; const Source, Range: LongInt);
    VarFromInt64: procedure(var Dest: Variant; const Source: Int64);
    VarFromWord64: procedure(var Dest: Variant; const Source: QWord);
    VarFromReal: procedure(var Dest: Variant; const Source: Extended);
    VarFromTDateTime: procedure(var Dest: Variant; const Source: TDateTime);
    VarFromCurr: procedure(var Dest: Variant; const Source: Currency);
    VarFromPStr: procedure(var Dest: Variant; const Source: ShortString);
    VarFromLStr: procedure(var Dest: Variant; const Source: AnsiString);
    VarFromWStr: procedure(var Dest: Variant; const Source: WideString);
    VarFromIntf: procedure(var Dest: Variant; const Source: IInterface);
    VarFromDisp: procedure(var Dest: Variant; const Source: IDispatch);
    VarFromDynArray: procedure(var Dest: Variant; const Source: Pointer; ArrayType: Pointer);
    OleVarFromPStr: procedure(var Dest: OleVariant; const Source: ShortString);
    OleVarFromLStr: procedure(var Dest: OleVariant; const Source: AnsiString);
    OleVarFromVar: procedure(var Dest: OleVariant; const Source: Variant);
    OleVarFromInt: procedure(var Dest: OleVariant; const Source: Int64; const Range: ShortInt);

    VarOp: procedure(var Left: Variant; const Right: Variant; Operation: TVarOp);
    CmpOp: function(const Left, Right: Variant; const Operation: TVarOp): Boolean;
    VarNeg: procedure(var Value: Variant);
    VarNot: procedure(var Value: Variant);

    VarInit: procedure(var Value: Variant);
    VarClear: procedure(var Value: Variant);
    VarAddRef: procedure(var Value: Variant);
    VarCopy: procedure(var Dest: Variant; const Source: Variant);
    VarCast: procedure(var Dest: Variant; const Source: Variant; NewType: LongInt);
    VarCastOle: procedure(var Dest: Variant; const Source: Variant; NewType: LongInt);
    DispInvoke: procedure(Dest: PVarData; var Source: TVarData; Call: PCallDesc;
      Arguments: Pointer); cdecl;
    VarArrayRedim: procedure(var Items: Variant; HighBound: SizeInt);
    VarArrayGet: function(const Items: Variant; IndexCount: SizeInt; Indices: PLongInt): Variant; cdecl;
    VarArrayPut: procedure(var Items: Variant; const Value: Variant; IndexCount: SizeInt;
      Indices: PLongInt); cdecl;
    WriteVariant: function(var F: Text; const Value: Variant; Width: LongInt): Pointer;
    Write0Variant: function(var F: Text; const Value: Variant): Pointer;
  end;

var
  VarClearProc: procedure(var Value: TVarData) = nil;
  VarAddRefProc: procedure(var Value: TVarData) = nil;
  VarCopyProc: procedure(var Dest: TVarData; const Source: TVarData) = nil;
  VarToLStrProc: procedure(var Dest: AnsiString; const Source: TVarData) = nil;
  VarToWStrProc: procedure(var Dest: WideString; const Source: TVarData) = nil;

procedure GetVariantManager(var Manager: TVariantManager);
procedure SetVariantManager(const Manager: TVariantManager);

function Unassigned: Variant;
function Null: Variant;
procedure VarCast(var Dest: Variant; const Source: Variant; NewType: LongInt);
procedure VarArrayRedim(var Items: Variant; HighBound: SizeInt);
function VarArrayGet(const Items: Variant; const Indices: array of LongInt): Variant;
procedure VarArrayPut(var Items: Variant; const Value: Variant; const Indices: array of LongInt);

{ The lifetime of a Variant. The Dest of a copy holds a value, and may be its Source. }
procedure VariantInit(var Value: TVarData); compilerproc;
procedure VariantClear(var Value: TVarData); compilerproc;
procedure VariantAddRef(var Value: TVarData); compilerproc;
procedure VariantCopy(var Dest: TVarData; const Source: TVarData); compilerproc;
