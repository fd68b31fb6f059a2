{ %SKIPTARGET=win64 }
{ Each kind of value, through TWriter and TReader. }
program filer_values;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Variants, Showing;

var
  Stream: TMemoryStream;

procedure WriteValues(Writer: TWriter);
var
  Raw: Word = $0102;
begin
  Writer.WriteSignature;
  Writer.WriteListBegin;
  Writer.WriteBoolean(True);
  Writer.WriteChar('c');
  Writer.WriteWideChar(#$20AC);
  Writer.WriteWideChar(#$0416);
  Writer.WriteFloat(-1234.5);
  Writer.WriteSingle(0.25);
  Writer.WriteDate(45000.75);
  Writer.WriteCurrency(1.2345);
  Writer.WriteIdent('Name');
  Writer.WriteInteger(LongInt(-5));
  Writer.WriteInteger(LongInt(300));
  Writer.WriteInteger(LongInt(70000));
  Writer.WriteInteger(Low(Int64));
  Writer.WriteSet(%101, TypeInfo(TAlignment));
  Writer.WriteString('short');
  Writer.WriteWideString('wide');
  Writer.WriteUnicodeString('unicode');
  Writer.WriteVariant(12);
  Writer.WriteVariant(0.5);
  Writer.WriteListEnd;
  Writer.Write(Raw, 2);
  Writer.Driver.WriteUInt64(High(QWord));
  Writer.FlushBuffer;
  Writer.Free;
end;

procedure ReadValues(Reader: TReader);
var
  Raw: Word;
begin
  Reader.ReadSignature;
  Reader.ReadListBegin;
  Show('letters', [Ord(Reader.NextValue), Reader.ReadBoolean, Reader.ReadChar, Reader.ReadWideChar,
    Reader.ReadUnicodeChar]);
  Show('reals', [Reader.ReadFloat, Reader.ReadSingle, Reader.ReadDate, Reader.ReadCurrency]);
  Show('ordinals', [Reader.ReadIdent, Reader.ReadInteger, Reader.ReadInteger, Reader.ReadInteger, Reader.ReadInt64,
    Reader.ReadSet(TypeInfo(TAlignment))]);
  Show('text', [Reader.ReadString, Reader.ReadWideString, Reader.ReadUnicodeString]);
  Show('variants', [VarToStr(Reader.ReadVariant), VarToStr(Reader.ReadVariant), Reader.EndOfList]);
  Reader.ReadListEnd;
  Reader.Read(Raw, 2);
  Reader.FlushBuffer;
  Show('raw', [Raw]);
  Reader.Free;
end;

{ The reader itself takes such text as a WideString. }
procedure ReadCountedText;
var
  Counted: TStream;
  Driver: TAbstractObjectReader;
begin
  Counted := TBytesStream.Create(TBytes.Create(1, 0, 0, 0, $AC, $20));
  Driver := TBinaryObjectReader.Create(Counted, 16);
  Show('counted', [Driver.ReadUnicodeString]);
  Driver.Free;
  Counted.Free;
end;

procedure SkipValues(Reader: TReader);
var
  Copied: TMemoryStream;
  Writer: TWriter;
begin
  Reader.ReadSignature;
  Reader.CheckValue(vaList);
  Copied := TMemoryStream.Create;
  Writer := TWriter.Create(TBinaryObjectWriter.Create(Copied, 8));
  Reader.CopyValue(Writer);
  Writer.Driver.Free;
  Writer.Free;
  Show('copied', [Hex(Copied.Memory^, Copied.Size)]);
  Copied.Free;
  repeat
    Reader.Driver.SkipValue;
  until Reader.NextValue = vaInt64;
  try
    Reader.ReadString;
  except
    ShowFailure;
  end;
  Reader.Free;
end;

begin
  Stream := TMemoryStream.Create;
  WriteValues(TWriter.Create(Stream, 16));
  Show('written', [Hex(Stream.Memory^, Stream.Size)]);
  Stream.Position := 0;
  ReadValues(TReader.Create(Stream, 16));
  Stream.Position := 0;
  SkipValues(TReader.Create(Stream, 16));
  Stream.Free;
  ReadCountedText;
end.
