{ The kinds of type, and the lifetime of a value of any managed type.

  Info is what TypeInfo(T) gives, or the compiler's shorter form of it, which
  leaves out all but the managed parts. }

type
{$push}{$minenumsize 1}
  TTypeKind = (tkUnknown, tkInteger, tkChar, tkEnumeration, tkFloat, tkSet, tkMethod, tkSString,
    tkLString, tkAString, tkWString, tkVariant, tkArray, tkRecord, tkInterface, tkClass, tkObject,
    tkWChar, tkBool, tkInt64, tkQWord, tkDynArray, tkInterfaceRaw, tkProcVar, tkUString, tkUChar,
    tkHelper, tkFile, tkClassRef, tkPointer);
{$pop}

const
  tkAnsiChar = tkChar;
  tkWideChar = tkWChar;
  tkShortString = tkSString;
  tkAnsiString = tkAString;
  tkWideString = tkWString;
  tkUnicodeString = tkUString;

procedure InitializeArray(P, Info: Pointer; Count: SizeInt);
procedure FinalizeArray(P, Info: Pointer; Count: SizeInt);
procedure CopyArray(Dest, Source, Info: Pointer; Count: SizeInt);
{$if FPC_FULLVERSION >= 30301}
procedure AddRefArray(P, Info: Pointer; Count: SizeInt);
{$endif}

{ Makes raw memory a value: empties the managed parts and runs Initialize operators. }
procedure ValueInitialize(Value, Info: Pointer); compilerproc;
{ Releases the managed parts, and leaves them empty. }
procedure ValueFinalize(Value, Info: Pointer); compilerproc;
{ Turns a copy of a value's bytes into a value of its own. }
procedure ValueRetain(Value, Info: Pointer); compilerproc;
{ Dest holds a value, and may be Source. }
procedure ValueAssign(Dest, Source, Info: Pointer); compilerproc;
{ ValueRetain on each of a run of values. }
procedure RetainArray(P, Info: Pointer; Count: SizeInt); compilerproc;
