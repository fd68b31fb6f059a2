{ GUIDs, and the interfaces that they name. }
program guids;
{$mode objfpc}{$H+}

uses
  SysUtils, Showing;

const
  Text = '{01234567-89AB-CDEF-0123-456789ABCDEF}';

type
  IKnown = interface [Text]
  end;

  {$interfaces corba}
  INamed = interface ['named']
  end;

  TKnown = class(TInterfacedObject, IKnown, INamed);

var
  First, Second: TGUID;
  Bytes: TBytes;
  Instance, Found: TObject;
  Held, Asked: IInterface;
  Named: INamed;
  Seed: Cardinal;
begin
  Seed := RandSeed;
  Show('created', [CreateGUID(First), First.D3 shr 12, First.D4[0] shr 6, IsEqualGUID(First, TGUID.NewGuid),
    RandSeed = Seed]);
  First := StringToGUID(Text);
  Show('text', [GUIDToString(First), First.ToString(True), TryStringToGUID('{0}', Second),
    GuidCase(First, [GUID_NULL, First])]);
  Bytes := First.ToByteArray(TEndian.Big);
  Show('bytes', [Hex(Bytes), TGUID.Create(Bytes, TEndian.Big).ToString, TGUID.Create(First, True).ToString,
    TGUID.Create(First).ToString]);
  Insert(0, Bytes, 0);
  Show('odd address', [TGUID.Create(Bytes, 1, TEndian.Little).ToString, TGUID.Create(Bytes, 1, True).ToString]);
  Show('parts', [TGUID.Create(string(Text)).ToString, TGUID.Create(1, 2, 3, Copy(Bytes, 1, 8)).ToString,
    TGUID.Create(Integer(-1), SmallInt(-2), SmallInt(3), 4, 5, 6, 7, 8, 9, 10, 11).ToString,
    TGUID.Create(Cardinal(1), Word(2), Word(3), 4, 5, 6, 7, 8, 9, 10, 11).ToString]);
  Instance := TKnown.Create;
  Held := TKnown(Instance);
  Show('of an interface', [Supports(Held, TKnown, Found), Found, Supports(Held, IKnown, Asked),
    Supports(Held, Exception), Supports(Held, First)]);
  Show('of an instance', [Supports(Instance, IKnown, Asked), Supports(Instance, 'named', Named),
    Supports(Instance, GUID_NULL), Supports(Instance, 'other')]);
  Show('of a class', [Supports(TKnown, IKnown), Supports(TKnown, 'named')]);
end.
