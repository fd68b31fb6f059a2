{ Conversions to Variant and OleVariant. }

operator :=(const Source: Byte): Variant;
begin
  VariantManager^.VarFromInt(Result, Source, 1);
end;

operator :=(const Source: ShortInt): Variant;
begin
  VariantManager^.VarFromInt(Result, Source, -1);
end;

operator :=(const Source: Word): Variant;
begin
  VariantManager^.VarFromInt(Result, Source, 2);
end;

operator :=(const Source: SmallInt): Variant;
begin
  VariantManager^.VarFromInt(Result, Source, -2);
end;

operator :=(const Source: LongWord): Variant;
begin
  VariantManager^.VarFromInt(Result, LongInt(Source), 4);
end;

operator :=(const Source: LongInt): Variant;
begin
  VariantManager^.VarFromInt(Result, Source, -4);
end;

operator :=(const Source: QWord): Variant;
begin
  VariantManager^.VarFromWord64(Result, Source);
end;

operator :=(const Source: Int64): Variant;
begin
  VariantManager^.VarFromInt64(Result, Source);
end;

operator :=(const Source: Boolean): Variant;
begin
  VariantManager^.VarFromBool(Result, Source);
end;

operator :=(const Source: WordBool): Variant;
begin
  VariantManager^.VarFromBool(Result, Source);
end;

operator :=(const Source: LongBool): Variant;
begin
  VariantManager^.VarFromBool(Result, Source);
end;

operator :=(const Source: Char): Variant;
begin
  VariantManager^.VarFromPStr(Result, Source);
end;

operator :=(const Source: ShortString): Variant;
begin
  VariantManager^.VarFromPStr(Result, Source);
end;

operator :=(const Source: AnsiString): Variant;
begin
  VariantManager^.VarFromLStr(Result, Source);
end;

operator :=(const Source: WideChar): Variant;
begin
  VariantManager^.VarFromWStr(Result, Source);
end;

operator :=(const Source: WideString): Variant;
begin
  VariantManager^.VarFromWStr(Result, Source);
end;

operator :=(const Source: UnicodeString): Variant;
begin
  VariantManager^.VarFromWStr(Result, Source);
end;

operator :=(const Source: UTF8String): Variant;
begin
  VariantManager^.VarFromWStr(Result, UTF8Decode(Source));
end;

operator :=(const Source: UCS4String): Variant;
begin
  VariantManager^.VarFromWStr(Result, UCS4StringToWideString(Source));
end;

operator :=(const Source: Single): Variant;
begin
  VariantManager^.VarFromReal(Result, Source);
end;

operator :=(const Source: Double): Variant;
begin
  VariantManager^.VarFromReal(Result, Source);
end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(const Source: Extended): Variant;
begin
  VariantManager^.VarFromReal(Result, Source);
end;
{$endif}

{$ifndef FPC_COMP_IS_INT64}
operator :=(const Source: Comp): Variant;
begin
  VariantManager^.VarFromReal(Result, Source);
end;
{$endif}

operator :=(const Source: Real): Variant;
begin
  VariantManager^.VarFromReal(Result, Source);
end;

operator :=(const Source: Currency): Variant;
begin
  VariantManager^.VarFromCurr(Result, Source);
end;

operator :=(const Source: TDateTime): Variant;
begin
  VariantManager^.VarFromTDateTime(Result, Source);
end;

operator :=(const Source: TError): Variant;
begin
  VariantClear(TVarData(Result));
  TVarData(Result).VType := varError;
  TVarData(Result).VError := Source;
end;

operator :=(const Source: Byte): OleVariant;
begin
  VariantManager^.OleVarFromInt(Result, Source, 1);
end;

operator :=(const Source: ShortInt): OleVariant;
begin
  VariantManager^.OleVarFromInt(Result, Source, -1);
end;

operator :=(const Source: Word): OleVariant;
begin
  VariantManager^.OleVarFromInt(Result, Source, 2);
end;

operator :=(const Source: SmallInt): OleVariant;
begin
  VariantManager^.OleVarFromInt(Result, Source, -2);
end;

operator :=(const Source: LongWord): OleVariant;
begin
  VariantManager^.OleVarFromInt(Result, Source, 4);
end;

operator :=(const Source: LongInt): OleVariant;
begin
  VariantManager^.OleVarFromInt(Result, Source, -4);
end;

operator :=(const Source: QWord): OleVariant;
begin
  VariantManager^.OleVarFromInt(Result, Int64(Source), 8);
end;

operator :=(const Source: Int64): OleVariant;
begin
  VariantManager^.OleVarFromInt(Result, Source, -8);
end;

operator :=(const Source: Boolean): OleVariant;
begin
  VariantManager^.VarFromBool(Variant(Result), Source);
end;

operator :=(const Source: WordBool): OleVariant;
begin
  VariantManager^.VarFromBool(Variant(Result), Source);
end;

operator :=(const Source: LongBool): OleVariant;
begin
  VariantManager^.VarFromBool(Variant(Result), Source);
end;

operator :=(const Source: Char): OleVariant;
begin
  VariantManager^.OleVarFromPStr(Result, Source);
end;

operator :=(const Source: ShortString): OleVariant;
begin
  VariantManager^.OleVarFromPStr(Result, Source);
end;

operator :=(const Source: AnsiString): OleVariant;
begin
  VariantManager^.OleVarFromLStr(Result, Source);
end;

operator :=(const Source: WideChar): OleVariant;
begin
  VariantManager^.VarFromWStr(Variant(Result), Source);
end;

operator :=(const Source: WideString): OleVariant;
begin
  VariantManager^.VarFromWStr(Variant(Result), Source);
end;

operator :=(const Source: UnicodeString): OleVariant;
begin
  VariantManager^.VarFromWStr(Variant(Result), Source);
end;

operator :=(const Source: Single): OleVariant;
begin
  VariantManager^.VarFromReal(Variant(Result), Source);
end;

operator :=(const Source: Double): OleVariant;
begin
  VariantManager^.VarFromReal(Variant(Result), Source);
end;

{$ifdef FPC_HAS_TYPE_EXTENDED}
operator :=(const Source: Extended): OleVariant;
begin
  VariantManager^.VarFromReal(Variant(Result), Source);
end;
{$endif}

{$ifndef FPC_COMP_IS_INT64}
operator :=(const Source: Comp): OleVariant;
begin
  VariantManager^.VarFromReal(Variant(Result), Source);
end;
{$endif}

operator :=(const Source: Real): OleVariant;
begin
  VariantManager^.VarFromReal(Variant(Result), Source);
end;

operator :=(const Source: Currency): OleVariant;
begin
  VariantManager^.VarFromCurr(Variant(Result), Source);
end;

operator :=(const Source: TDateTime): OleVariant;
begin
  VariantManager^.VarFromTDateTime(Variant(Result), Source);
end;

operator :=(const Source: TError): OleVariant;
begin
  VariantClear(TVarData(Result));
  TVarData(Result).VType := varError;
  TVarData(Result).VError := Source;
end;

operator :=(const Source: Variant): OleVariant;
begin
  VariantManager^.OleVarFromVar(Result, Source);
end;

{$if FPC_FULLVERSION >= 30203}
operator :=(const Source: NativeInt): Variant;
begin
  Result := PtrInt(Source);
end;

operator :=(const Source: NativeUInt): Variant;
begin
  Result := PtrUInt(Source);
end;
{$endif}
