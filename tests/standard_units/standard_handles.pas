{ Streams on the standard handles. }
program standard_handles;
{$mode objfpc}{$H+}

uses
  SysUtils, Classes, Showing;

var
  Source, Sink: THandleStream;
  Text: string;
begin
  Source := THandleStream.Create(GetFileHandle(Input));
  Sink := THandleStream.Create(GetFileHandle(Output));
  SetLength(Text, 9);
  Source.ReadBuffer(Text[1], 9);
  Text := UpperCase(Text);
  Sink.WriteBuffer(Text[1], 9);
  Sink.CopyFrom(Source, 12);
  Show('at the end', [Source.Read(Text[1], 1), Source.Read(Text[1], 0), Sink.Write(Text[1], 0)]);
  Sink.Free;
  Source.Free;
  Sink := THandleStream.Create(feInvalidHandle);
  Show('invalid', [Sink.Seek(0, soEnd), Sink.Write(Text[1], 1)]);
  Sink.Free;
end.
