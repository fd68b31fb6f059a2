{ What a Variant holds, and how a late-bound call is described. }

const
  varEmpty = 0;
  varNull = 1;
  varSmallInt = 2;
  varInteger = 3;
  varSingle = 4;
  varDouble = 5;
  varCurrency = 6;
  varDate = 7;
  varOleStr = 8;
  varDispatch = 9;
  varError = 10;
  varBoolean = 11;
  varVariant = 12;
  varUnknown = 13;
  varDecimal = 14;
  varShortInt = 16;
  varByte = 17;
  varWord = 18;
  varLongWord = 19;
  varInt64 = 20;
  varQWord = 21;
  varWord64 = varQWord;
  varUInt64 = varQWord;
{$if FPC_FULLVERSION >= 30301}
  varUInt32 = varLongWord;
{$endif}
  varRecord = 36;
  varString = $100;
  varAny = $101;
  varUString = $102;
  { varString and varUString, in the single byte that a TCallDesc has for a type. }
  varStrArg = $48;
  varUStrArg = $49;

  varTypeMask = $FFF;
  varArray = $2000;
  varByRef = $4000;

type
  TVarType = Word;

  PVarArrayBound = ^TVarArrayBound;
  TVarArrayBound = record
    ElementCount, LowBound: LongInt;
  end;
  PVarArrayBoundArray = ^TVarArrayBoundArray;
  TVarArrayBoundArray = array[0..0] of TVarArrayBound;
  PVarArrayCoorArray = ^TVarArrayCoorArray;
  TVarArrayCoorArray = array[0..0] of LongInt;

  PVarArray = ^TVarArray;
  TVarArray = record
    DimCount, Flags: Word;
    ElementSize, LockCount: LongInt;
    Data: Pointer;
    Bounds: TVarArrayBoundArray;
  end;

  PVarData = ^TVarData;
  TVarData = packed record
    VType: TVarType;
    case Byte of
      0: (VBytes: array[0..13] of Byte);
      1: (VWords: array[0..6] of Word);
      2: (Res1: Word;
        case Byte of
          0: (VLongs: array[0..2] of LongInt);
          1: (Res2, Res3: Word;
            case TVarType of
              varSmallInt: (VSmallInt: SmallInt);
              varInteger: (VInteger: LongInt);
              varSingle: (VSingle: Single);
              varDouble: (VDouble: Double);
              varCurrency: (VCurrency: Currency);
              varDate: (VDate: TDateTime);
              varOleStr: (VOleStr: PWideChar);
              varDispatch: (VDispatch: Pointer);
              varError: (VError: HResult);
              varBoolean: (VBoolean: WordBool);
              varUnknown: (VUnknown: Pointer);
              varShortInt: (VShortInt: ShortInt);
              varByte: (VByte: Byte);
              varWord: (VWord: Word);
              varLongWord: (VLongWord: LongWord);
{$if FPC_FULLVERSION >= 30301}
              varUInt32: (VUInt32: LongWord);
{$endif}
              varInt64: (VInt64: Int64);
              varQWord: (VQWord: QWord);
              varWord64: (VWord64: QWord);
              varRecord: (VRecord, PRecInfo: Pointer);
              varString: (VString: Pointer);
              varAny: (VAny: Pointer);
              varUString: (VUString: Pointer);
              varArray: (VArray: PVarArray);
              varByRef: (VPointer: Pointer)));
  end;

  TVarOp = (opAdd, opSubtract, opMultiply, opDivide, opIntDivide, opModulus, opShiftLeft,
    opShiftRight, opAnd, opOr, opXor, opCompare, opNegate, opNot, opCmpEq, opCmpNe, opCmpLt, opCmpLe,
    opCmpGt, opCmpGe, opPower);

  PCallDesc = ^TCallDesc;
  TCallDesc = packed record
    CallType, ArgCount, NamedArgCount: Byte;
    ArgTypes: array[0..255] of Byte;
  end;

  PDispDesc = ^TDispDesc;
  TDispDesc = packed record
    DispId: LongInt;
    ResType: Byte;
    CallDesc: TCallDesc;
  end;
