{ A form's text is embedded as the stream that TReader reads, under its class's name. }
{$mode objfpc}{$H+}
program EmbeddedForm;

{$ifdef WINDOWS}
uses
  Windows;
{$endif}

{$R *.lfm}

var
  Handle: TFPResourceHandle;
  Content: PByte;
  Index: Integer;
begin
  WriteLn(FindResource(HInstance, 'TOther', RT_RCDATA) = 0);
  Handle := FindResource(HInstance, 'TSample', RT_RCDATA);
  Content := LockResource(LoadResource(HInstance, Handle));
  for Index := 0 to SizeofResource(HInstance, Handle) - 1 do
    if Content[Index] in [33..126] then
      Write(Chr(Content[Index]))
    else
      Write('<', Content[Index], '>');
  WriteLn;
end.
