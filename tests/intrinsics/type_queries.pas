{$mode objfpc}{$H+}
type
  TPlain = record
    Count: Integer;
  end;
  THolder = record
    Name: string;
  end;
  TColour = (Red, Green);
var
  Callback: procedure of object;
  Count: Integer = 3;
begin
  WriteLn(IsManagedType(TPlain), IsManagedType(THolder), IsManagedType(Count));
  WriteLn(GetTypeKind(TColour), GetTypeKind(string), GetTypeKind(Count), GetTypeKind(Int64),
    GetTypeKind(TObject), GetTypeKind(Boolean), GetTypeKind(Callback), GetTypeKind(TPlain));
  WriteLn(TTypeKind(PByte(TypeInfo(Double))^), TypeInfo(Count) = TypeInfo(Integer));
  WriteLn(Default(TColour), Default(Integer), Default(Double):4:1, Default(string) = '',
    Default(TPlain).Count);
  WriteLn(Assigned(Callback), Addr(Count) = @Count, Ofs(Count) = PtrUInt(@Count), Unaligned(Count));
end.
