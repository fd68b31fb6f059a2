{ %OPT=--fpc-source=main }
{$mode objfpc}
const
  Known: TGuid = '{FA1B2C3D-4E5F-6071-8293-A4B5C6D7E8F9}';
  Bytes: array[0..16] of Byte = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
var
  Guid: TGuid;
  First, Second: TMethod;
begin
  WriteLn(Known.AsString, ' ', Known.IsEmpty, ' ', TGuid.Empty.IsEmpty);
  WriteLn(TGuid.FromString('{fa1b2c3d-4e5f-6071-8293-a4b5c6d7e8f9}', Guid), ' ', Guid = Known, ' ', Guid <> Known);
  WriteLn(TGuid.FromString('{fa1b2c3d-4e5f-6071-8293-a4b5c6d7e8fg}', Guid), ' ', TGuid.FromString('{}', Guid));
  WriteLn(TGuid.Create(Bytes, 1, True).AsString, ' ', TGuid.Create(PByte(@Bytes)).AsString);
  WriteLn(TGuid.Create(Bytes, 2).IsEmpty, ' ', TGuid.Create(Known) = Known);
  First.Data := Pointer(1);
  First.Code := Pointer(9);
  Second.Data := Pointer(2);
  Second.Code := Pointer(3);
  WriteLn(First < Second, First <= Second, First > Second, First >= Second, First = Second, First <> Second);
  Second.Data := First.Data;
  WriteLn(First < Second, First > Second, First >= First, First = First);
end.
