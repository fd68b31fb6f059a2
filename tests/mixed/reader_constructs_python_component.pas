{ %SKIPTARGET=embedded }
{ TReader makes a Python component from form text and sets its properties. }
program ReaderConstructsPythonComponent;

{$mode objfpc}{$H+}

uses
  Classes, gauges;

const
  FormText = 'object Panel: Dashboard object Fuel: Gauge Tag = 7 level = 42 caption = ''litres'' end end';

var
  Source, Binary, Written: TStringStream;
  Root: TComponent;
begin
  RegisterClasses([Dashboard, Gauge]);
  Source := TStringStream.Create(FormText);
  Binary := TStringStream.Create('');
  ObjectTextToBinary(Source, Binary);
  Binary.Position := 0;
  Root := Binary.ReadComponent(nil);
  WriteLn(Root.Components[0].ClassName, ' ', Root.Components[0].ToString);
  Binary.Size := 0;
  Binary.WriteComponent(Root.Components[0]);
  Binary.Position := 0;
  Written := TStringStream.Create('');
  ObjectBinaryToText(Binary, Written);
  Write(Written.DataString);
  Root.Free;
  WriteLn('freed');
  Written.Free;
  Binary.Free;
  Source.Free;
end.
