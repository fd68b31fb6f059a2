{ Libraries such as mORMot copy machine code of their own over these routines, up to the size of
  Free Pascal's. On x86-64 each is therefore a jump with room after it. }

function AnsiStringDiffers(const Left, Right: RawByteString): SizeInt;
begin
  Result := Ord(Left <> Right);
end;

procedure FpcAnsiStrIncrRef(S: Pointer);
  [public, alias: 'FPC_ANSISTR_INCR_REF', alias: 'fpc_ansistr_incr_ref'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp StringRetain
  .balign 256
{$else}
begin
  StringRetain(S);
{$endif}
end;

procedure FpcAnsiStrDecrRef(var S: Pointer);
  [public, alias: 'FPC_ANSISTR_DECR_REF', alias: 'fpc_ansistr_decr_ref'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp StringClear
  .balign 256
{$else}
begin
  StringClear(S);
{$endif}
end;

procedure FpcAnsiStrAssign(var Dest: Pointer; Source: Pointer);
  [public, alias: 'FPC_ANSISTR_ASSIGN', alias: 'fpc_ansistr_assign'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp StringAssign
  .balign 256
{$else}
begin
  StringAssign(Dest, Source);
{$endif}
end;

function FpcAnsiStrCompare(const Left, Right: RawByteString): SizeInt;
  [public, alias: 'FPC_ANSISTR_COMPARE', alias: 'fpc_ansistr_compare'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp AnsiStringCompare
  .balign 256
{$else}
begin
  Result := AnsiStringCompare(Left, Right);
{$endif}
end;

function FpcAnsiStrCompareEqual(const Left, Right: RawByteString): SizeInt;
  [public, alias: 'FPC_ANSISTR_COMPARE_EQUAL', alias: 'fpc_ansistr_compare_equal'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp AnsiStringDiffers
  .balign 256
{$else}
begin
  Result := AnsiStringDiffers(Left, Right);
{$endif}
end;

procedure FpcUnicodeStrIncrRef(S: Pointer);
  [public, alias: 'FPC_UNICODESTR_INCR_REF', alias: 'fpc_unicodestr_incr_ref'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp StringRetain
  .balign 256
{$else}
begin
  StringRetain(S);
{$endif}
end;

procedure FpcUnicodeStrDecrRef(var S: Pointer);
  [public, alias: 'FPC_UNICODESTR_DECR_REF', alias: 'fpc_unicodestr_decr_ref'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp StringClear
  .balign 256
{$else}
begin
  StringClear(S);
{$endif}
end;

procedure FpcUnicodeStrAssign(var Dest: Pointer; Source: Pointer);
  [public, alias: 'FPC_UNICODESTR_ASSIGN', alias: 'fpc_unicodestr_assign'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp StringAssign
  .balign 256
{$else}
begin
  StringAssign(Dest, Source);
{$endif}
end;

procedure FpcDynArrayIncrRef(A: Pointer);
  [public, alias: 'FPC_DYNARRAY_INCR_REF', alias: 'fpc_dynarray_incr_ref'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp DynArrayRetain
  .balign 256
{$else}
begin
  DynArrayRetain(A);
{$endif}
end;

procedure FpcDynArrayClear(var A: Pointer; Info: Pointer);
  [public, alias: 'FPC_DYNARRAY_CLEAR', alias: 'fpc_dynarray_clear'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp DynArrayClear
  .balign 256
{$else}
begin
  DynArrayClear(A, Info);
{$endif}
end;

procedure FpcDynArrayDecrRef(var A: Pointer; Info: Pointer);
  [public, alias: 'FPC_DYNARRAY_DECR_REF', alias: 'fpc_dynarray_decr_ref'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp DynArrayClear
  .balign 256
{$else}
begin
  DynArrayClear(A, Info);
{$endif}
end;

procedure FpcVariantInit(var Value: TVarData);
  [public, alias: 'FPC_VARIANT_INIT', alias: 'fpc_variant_init'];
{$ifdef CPUX86_64}
  assembler; nostackframe;
asm
  jmp VariantInit
  .balign 256
{$else}
begin
  VariantInit(Value);
{$endif}
end;
