{ %TARGET=linux }
{$mode objfpc}{$H+}{$I-}
procedure Report(const Step: string);
var
  Code: Word;
begin
  Code := IOResult;
  WriteLn(Step, ': ', Code);
end;

var
  T: Text;
  Bytes: file of Byte;
  Item: Byte;
  Folder, Start, Here: string;
begin
  Reset(T);
  Report('unassigned');
  Folder := ParamStr(0) + '.folder';
  Assign(T, Folder + '/file');
  Reset(T);
  WriteLn('skipped while an error is pending');
  Report('missing');
  WriteLn(T, 1);
  Report('write to closed');
  Close(T);
  Report('close twice');
  ChDir(Folder);
  Report('no such folder');
  MkDir(Folder);
  MkDir(Folder);
  Report('folder exists');
  Rewrite(T);
  ReadLn(T);
  Report('read from output');
  Reset(T);
  Write(T, 1);
  Report('write to input');
  Close(T);
  Assign(Bytes, Folder + '/file');
  FileMode := 0;
  Reset(Bytes);
  Read(Bytes, Item);
  Report('past the end');
  Write(Bytes, Item);
  Report('read-only');
  Close(Bytes);
  RmDir(Folder);
  Report('not empty');
  GetDir(0, Start);
  ChDir(Folder);
  GetDir(0, Here);
  WriteLn(Copy(Here, Length(Here) - 6, 7));
  ChDir(Start);
  Erase(T);
  RmDir(Folder);
  Report('removed');
end.
