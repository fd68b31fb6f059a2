{ %TARGET=linux }
{ Assign takes the name as it is, as SysUtils does. }
{$mode objfpc}{$H+}
uses SysUtils;
var
  F: Text;
begin
  CreateDir('dom');
  Assign(F, 'dom\user.txt');
  Rewrite(F);
  Close(F);
  WriteLn(FileExists('dom\user.txt'), ' ', FileExists('dom/user.txt'));
  DeleteFile('dom\user.txt');
  DeleteFile('dom/user.txt');
  RemoveDir('dom');
end.
