{ TPtrWrapper, and TMarshal's routines for blocks, numbers and arrays. No address need be aligned. }

constructor TPtrWrapper.Create(AValue: PtrInt);
begin
  FValue := Pointer(AValue);
end;

constructor TPtrWrapper.Create(AValue: Pointer);
begin
  FValue := AValue;
end;

class function TPtrWrapper.GetNilValue: TPtrWrapper;
begin
  Result.FValue := nil;
end;

function TPtrWrapper.ToPointer: Pointer;
begin
  Result := FValue;
end;

function TPtrWrapper.ToInteger: PtrInt;
begin
  Result := PtrInt(FValue);
end;

class operator TPtrWrapper.=(Left, Right: TPtrWrapper): Boolean;
begin
  Result := Left.FValue = Right.FValue;
end;

constructor TMarshal.Create;
begin
  Error(reInvalidPtr);
end;

class function TMarshal.AllocMem(Size: SizeInt): TPtrWrapper;
begin
  Result.FValue := System.AllocMem(Size);
end;

class function TMarshal.ReallocMem(OldPtr: TPtrWrapper; NewSize: SizeInt): TPtrWrapper;
begin
  Result := OldPtr;
  System.ReallocMem(Result.FValue, NewSize);
end;

class procedure TMarshal.FreeMem(Ptr: TPtrWrapper);
begin
  System.FreeMem(Ptr.FValue);
end;

class procedure TMarshal.Move(Src, Dest: TPtrWrapper; Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest.FValue^, Count);
end;

class function TMarshal.UnsafeAddrOf(var Value): TPtrWrapper;
begin
  Result.FValue := @Value;
end;

class function TMarshal.ReadByte(Ptr: TPtrWrapper; Ofs: SizeInt): Byte;
begin
  System.Move((Ptr.FValue + Ofs)^, Result, SizeOf(Result));
end;

class procedure TMarshal.WriteByte(Ptr: TPtrWrapper; Ofs: SizeInt; Value: Byte);
begin
  System.Move(Value, (Ptr.FValue + Ofs)^, SizeOf(Value));
end;

class procedure TMarshal.WriteByte(Ptr: TPtrWrapper; Value: Byte);
begin
  WriteByte(Ptr, 0, Value);
end;

class function TMarshal.ReadInt16(Ptr: TPtrWrapper; Ofs: SizeInt): Int16;
begin
  System.Move((Ptr.FValue + Ofs)^, Result, SizeOf(Result));
end;

class procedure TMarshal.WriteInt16(Ptr: TPtrWrapper; Ofs: SizeInt; Value: Int16);
begin
  System.Move(Value, (Ptr.FValue + Ofs)^, SizeOf(Value));
end;

class procedure TMarshal.WriteInt16(Ptr: TPtrWrapper; Value: Int16);
begin
  WriteInt16(Ptr, 0, Value);
end;

class function TMarshal.ReadInt32(Ptr: TPtrWrapper; Ofs: SizeInt): Int32;
begin
  System.Move((Ptr.FValue + Ofs)^, Result, SizeOf(Result));
end;

class procedure TMarshal.WriteInt32(Ptr: TPtrWrapper; Ofs: SizeInt; Value: Int32);
begin
  System.Move(Value, (Ptr.FValue + Ofs)^, SizeOf(Value));
end;

class procedure TMarshal.WriteInt32(Ptr: TPtrWrapper; Value: Int32);
begin
  WriteInt32(Ptr, 0, Value);
end;

class function TMarshal.ReadInt64(Ptr: TPtrWrapper; Ofs: SizeInt): Int64;
begin
  System.Move((Ptr.FValue + Ofs)^, Result, SizeOf(Result));
end;

class procedure TMarshal.WriteInt64(Ptr: TPtrWrapper; Ofs: SizeInt; Value: Int64);
begin
  System.Move(Value, (Ptr.FValue + Ofs)^, SizeOf(Value));
end;

class procedure TMarshal.WriteInt64(Ptr: TPtrWrapper; Value: Int64);
begin
  WriteInt64(Ptr, 0, Value);
end;

class function TMarshal.ReadPtr(Ptr: TPtrWrapper; Ofs: SizeInt): TPtrWrapper;
begin
  System.Move((Ptr.FValue + Ofs)^, Result, SizeOf(Result));
end;

class procedure TMarshal.WritePtr(Ptr: TPtrWrapper; Ofs: SizeInt; Value: TPtrWrapper);
begin
  System.Move(Value, (Ptr.FValue + Ofs)^, SizeOf(Value));
end;

class procedure TMarshal.WritePtr(Ptr: TPtrWrapper; Value: TPtrWrapper);
begin
  WritePtr(Ptr, 0, Value);
end;

class procedure TMarshal.Copy(const Src: TUnicodeCharArray; StartIndex: SizeInt; Dest: TPtrWrapper;
  Count: SizeInt);
begin
  System.Move(Src[StartIndex], Dest.FValue^, Count * SizeOf(Src[0]));
end;

class procedure TMarshal.Copy(Src: TPtrWrapper; var Dest: TUnicodeCharArray; StartIndex, Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest[StartIndex], Count * SizeOf(Dest[0]));
end;

class procedure TMarshal.Copy(const Src: TInt8Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt);
begin
  System.Move(Src[StartIndex], Dest.FValue^, Count * SizeOf(Src[0]));
end;

class procedure TMarshal.Copy(Src: TPtrWrapper; var Dest: TInt8Array; StartIndex, Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest[StartIndex], Count * SizeOf(Dest[0]));
end;

class procedure TMarshal.Copy(const Src: TInt16Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt);
begin
  System.Move(Src[StartIndex], Dest.FValue^, Count * SizeOf(Src[0]));
end;

class procedure TMarshal.Copy(Src: TPtrWrapper; var Dest: TInt16Array; StartIndex, Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest[StartIndex], Count * SizeOf(Dest[0]));
end;

class procedure TMarshal.Copy(const Src: TInt32Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt);
begin
  System.Move(Src[StartIndex], Dest.FValue^, Count * SizeOf(Src[0]));
end;

class procedure TMarshal.Copy(Src: TPtrWrapper; var Dest: TInt32Array; StartIndex, Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest[StartIndex], Count * SizeOf(Dest[0]));
end;

class procedure TMarshal.Copy(const Src: TInt64Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt);
begin
  System.Move(Src[StartIndex], Dest.FValue^, Count * SizeOf(Src[0]));
end;

class procedure TMarshal.Copy(Src: TPtrWrapper; var Dest: TInt64Array; StartIndex, Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest[StartIndex], Count * SizeOf(Dest[0]));
end;

class procedure TMarshal.Copy(const Src: TUInt8Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt);
begin
  System.Move(Src[StartIndex], Dest.FValue^, Count * SizeOf(Src[0]));
end;

class procedure TMarshal.Copy(Src: TPtrWrapper; var Dest: TUInt8Array; StartIndex, Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest[StartIndex], Count * SizeOf(Dest[0]));
end;

class procedure TMarshal.Copy(const Src: TUInt16Array; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt);
begin
  System.Move(Src[StartIndex], Dest.FValue^, Count * SizeOf(Src[0]));
end;

class procedure TMarshal.Copy(Src: TPtrWrapper; var Dest: TUInt16Array; StartIndex, Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest[StartIndex], Count * SizeOf(Dest[0]));
end;

class procedure TMarshal.Copy(const Src: TPtrWrapperArray; StartIndex: SizeInt; Dest: TPtrWrapper; Count: SizeInt);
begin
  System.Move(Src[StartIndex], Dest.FValue^, Count * SizeOf(Src[0]));
end;

class procedure TMarshal.Copy(Src: TPtrWrapper; var Dest: TPtrWrapperArray; StartIndex, Count: SizeInt);
begin
  System.Move(Src.FValue^, Dest[StartIndex], Count * SizeOf(Dest[0]));
end;

generic class function TMarshal.FixArray<T>(const Arr: specialize TArray<T>): TPtrWrapper;
begin
  Result.FValue := Pointer(Arr);
  DynArrayRetain(Result.FValue);
end;

generic class procedure TMarshal.UnfixArray<T>(ArrPtr: TPtrWrapper);
begin
  DynArrayRelease(ArrPtr.FValue, TypeInfo(specialize TArray<T>));
end;
