{ The main window. Its widgets, their properties and the button's handler all
  come from converterform.lfm. }
unit ConverterForm;

{$mode objfpc}{$H+}

interface

uses
  Classes, SysUtils, Forms, StdCtrls, ComCtrls;

type
  TMainForm = class(TForm)
    Prompt: TLabel;
    Celsius: TEdit;
    Convert: TButton;
    Thermometer: TProgressBar;
    History: TListBox;
    procedure ConvertClick(Sender: TObject);
  end;

var
  MainForm: TMainForm;

implementation

{$R *.lfm}

procedure TMainForm.ConvertClick(Sender: TObject);
var
  Degrees, Fahrenheit: Double;
begin
  if not TryStrToFloat(Celsius.Text, Degrees) then
  begin
    History.Items.Add(Format('"%s" is not a number', [Celsius.Text]));
    Exit;
  end;
  Fahrenheit := Degrees * 9 / 5 + 32;
  Thermometer.Position := Round(Degrees);
  History.Items.Add(Format('%.1f °C is %.1f °F', [Degrees, Fahrenheit]));
  Caption := Format('Converter: %.1f', [Fahrenheit]);
end;

end.
