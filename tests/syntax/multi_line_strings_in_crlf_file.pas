{$mode objfpc}{$H+}
{ The lines of this file end in CR LF. }
program MultiLineStringsInCrlfFile;
begin
  WriteLn(`a
b` = 'a'#10'b');
  WriteLn('''
    a
    b
    ''' = 'a'#10'b');
  {$MultiLineStringLineEnding source}
  WriteLn(`a
b` = 'a'#13#10'b');
end.
