{ A Lazarus application: `wager run examples/converter/converter.lpi`. }
program Converter;

{$mode objfpc}{$H+}

uses
  Interfaces, Forms, ConverterForm;

{$R *.res}

begin
  Application.Initialize;
  Application.CreateForm(TMainForm, MainForm);
  Application.Run;
end.
