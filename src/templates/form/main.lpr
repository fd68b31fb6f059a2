program %IDENTIFIER%App;

{$mode objfpc}{$H+}

uses
  {$ifdef UNIX}CThreads,{$endif}
  Interfaces, Forms, MainWindow;

{$R *.res}

begin
  RequireDerivedFormResource := True;
  Application.Initialize;
  Application.CreateForm(TMainForm, MainForm);
  Application.Run;
end.
