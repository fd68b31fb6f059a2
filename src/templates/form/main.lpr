program %IDENTIFIER%App;

{$mode objfpc}{$H+}

uses
  {$ifdef UNIX}CThreads,{$endif}
  Interfaces, Forms, MainWindow;

begin
  RequireDerivedFormResource := True;
  Application.Initialize;
  Application.CreateForm(TMainForm, MainForm);
  Application.Run;
end.
