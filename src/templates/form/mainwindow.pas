unit MainWindow;

{$mode objfpc}{$H+}

interface

uses
  Classes, Forms, StdCtrls;

type
  TMainForm = class(TForm)
    NameEdit: TEdit;
    GreetButton: TButton;
    GreetingLabel: TLabel;
    procedure GreetButtonClick(Sender: TObject);
  end;

var
  MainForm: TMainForm;

implementation

uses
  Greeting;

{$R *.lfm}

procedure TMainForm.GreetButtonClick(Sender: TObject);
begin
  GreetingLabel.Caption := GreetingFor(NameEdit.Text);
end;

end.
