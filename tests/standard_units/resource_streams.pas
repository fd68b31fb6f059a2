{ Streams and components that come from the program's resources. }
program resource_streams;
{$mode objfpc}{$H+}

uses
  {$ifdef WINDOWS}Windows,{$endif} SysUtils, Classes, Showing;

{$R resource_streams.res}

var
  Stream: TCustomMemoryStream;
  Part: TComponent;
begin
  RegisterClass(TComponent);
  Stream := TResourceStream.Create(HInstance, 'PART', RT_RCDATA);
  Show('named', [Hex(Stream.Memory^, Stream.Size)]);
  Stream.Free;
  Stream := TResourceStream.CreateFromID(HInstance, 7, RT_RCDATA);
  Show('numbered', [Hex(Stream.Memory^, Stream.Size)]);
  Stream.Free;
  Part := ReadComponentResEx(HInstance, 'PART');
  Show('component', [Part.Name, Part.Tag, ReadComponentRes('PART', Part), InitComponentRes('PART', Part)]);
  Part.Free;
  try
    TResourceStream.Create(HInstance, 'MISSING', RT_RCDATA);
  except
    ShowFailure;
  end;
end.
