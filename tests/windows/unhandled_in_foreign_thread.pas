{ %TARGET=win64 }
{ %RESULT=216 }
{ A fault that nothing handles runs the cleanups and ends the program, though Windows started the thread. }
{$mode objfpc}
uses
  Windows;

function Work(Nowhere: PInteger): DWord; stdcall;
begin
  try
    Result := Nowhere^;
  finally
    WriteLn('finally');
  end;
end;

var
  ID: DWord;
begin
  WaitForSingleObject(CreateThread(nil, 0, @Work, nil, 0, ID), INFINITE);
  WriteLn('not reached');
end.
