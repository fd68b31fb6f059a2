{ %SKIPTARGET=win64 }
{ The streams that lie in memory, and those that wrap another. }
program streams;
{$mode objfpc}{$H+}

uses
  SysUtils, Types, Classes, Showing;

type
  { It can only be read, and only in order. }
  TCounting = class(TStream)
    Passed: Int64;
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override;
  end;

  { TProxyStream's own Check refuses even success. }
  TLenientProxy = class(TProxyStream)
    procedure Check(Status: Integer); override;
  end;

procedure TLenientProxy.Check(Status: Integer);
begin
  if Status <> S_OK then
    inherited;
end;

function TCounting.Read(var Buffer; Count: LongInt): LongInt;
begin
  FillChar(Buffer, Count, Byte(Passed));
  Inc(Passed, Count);
  Result := Count;
end;

function TCounting.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  FakeSeekForward(Offset, Origin, Passed);
  Result := Passed;
end;

procedure ShowAndFree(const Topic: string; Stream: TCustomMemoryStream);
begin
  Show(Topic, [Hex(Stream.Memory^, Stream.Size), Stream.Position]);
  Stream.Free;
end;

procedure TryMemory;
var
  Stream, Other: TMemoryStream;
begin
  Stream := TMemoryStream.Create;
  Stream.WriteByte(1);
  Stream.WriteWord($0203);
  Stream.WriteDWord($04050607);
  Stream.WriteQWord($08090A0B0C0D0E0F);
  Stream.WriteAnsiString('text');
  Stream.Seek(LongInt(0), soFromBeginning);
  Show('read', [Stream.ReadByte, Stream.ReadWord, Int64(Stream.ReadDWord), Stream.ReadQWord, Stream.ReadAnsiString]);
  try
    Stream.ReadByte;
  except
    ShowFailure;
  end;
  Stream.Size := 3;
  Other := TBytesStream.Create(TBytes.Create(9, 9));
  Other.Seek(0, soEnd);
  Stream.SaveToStream(Other);
  Other.CopyFrom(Stream, 0);
  Stream.Clear;
  Stream.LoadFromStream(Other);
  ShowAndFree('bytes', Other);
  ShowAndFree('loaded', Stream);
end;

procedure TryStrings;
var
  Stream: TStringStream;
  Raw: TRawByteStringStream;
begin
  ShowAndFree('of bytes', TStringStream.Create(TBytes.Create(65)));
  ShowAndFree('of a string', TStringStream.Create(AnsiString('ab')));
  ShowAndFree('raw', TStringStream.CreateRaw('ab'));
  ShowAndFree('encoded', TStringStream.Create(AnsiString('ab'), TEncoding.Unicode, False));
  ShowAndFree('in a code page', TStringStream.Create(AnsiString('ab'), 1201));
  ShowAndFree('wide', TStringStream.Create(UnicodeString('ab')));
  ShowAndFree('wide in a code page', TStringStream.Create(UnicodeString(#$20AC), CP_UTF8));
  Stream := TStringStream.Create(UnicodeString(''), TEncoding.UTF8, False);
  { In 3.2.2 this writes as many bytes as the stream has room for, which is safe only now. }
  Stream.WriteUnicodeString('lost');
  Stream.WriteString('abc');
  Stream.WriteAnsiString('def');
  Stream.Position := 1;
  Show('text', [Stream.DataString, Stream.UnicodeDataString, Stream.ReadString(1), Stream.ReadAnsiString(2),
    Stream.ReadUnicodeString(9)]);
  Stream.Free;
  Raw := TRawByteStringStream.Create('ab');
  Show('raw', [Raw.ReadString(1)]);
  Raw.WriteString('cd');
  Show('raw', [Raw.DataString]);
  Raw.Free;
end;

procedure TryUnfinished;
var
  Counting, Bare: TStream;
  Owner: TOwnerStream;
  Step: Integer;
begin
  Counting := TCounting.Create;
  Counting.Seek(3, soCurrent);
  Counting.Position := 70000;
  Counting.Size := 1;
  Show('skipped', [Counting.Position, Counting.ReadByte]);
  Bare := TStream.Create;
  for Step := 1 to 5 do
    try
      case Step of
        1: Counting.Position := 0;
        2: Counting.WriteByte(1);
        3: Bare.ReadByte;
        4: Bare.Seek(1, soBeginning);
        5: Show('size', [Counting.Size]);
      end;
    except
      ShowFailure;
    end;
  Bare.Free;
  Owner := TOwnerStream.Create(Counting);
  Owner.SourceOwner := True;
  Owner.Free;
end;

procedure TryAdapter;
var
  Memory: TMemoryStream;
  Adapter, Twin: IStream;
  Proxy: TProxyStream;
  Status: TStatStg;
  Taken, Given: LargeUInt;
begin
  Memory := TMemoryStream.Create;
  Adapter := TStreamAdapter.Create(Memory, soOwned);
  Proxy := TLenientProxy.Create(Adapter);
  Proxy.WriteDWord($01020304);
  Proxy.Position := 1;
  Show('proxy', [Proxy.ReadByte]);
  try
    Proxy.Check(1);
  except
    ShowFailure;
  end;
  Proxy.Free;
  Show('adapter', [Adapter.SetSize(3), Adapter.Stat(Status, 1), Int64(Status.cbSize), Adapter.Commit(0),
    Adapter.Revert, Adapter.LockRegion(0, 1, 0), Adapter.UnlockRegion(0, 1, 0), Adapter.Clone(Twin)]);
  Twin := TStreamAdapter.Create(TMemoryStream.Create, soOwned);
  Show('copied', [Adapter.CopyTo(Twin, 1, Taken, Given)]);
end;

begin
  TryMemory;
  TryStrings;
  TryUnfinished;
  TryAdapter;
end.
