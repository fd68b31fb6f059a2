{ %OPT=--fpc-source=main }
{ %RESULT=231 }
begin
  WriteLn(Utf8ToUnicode(nil, 0, 'a'#$FF, 2, True));
  WriteLn(Utf8ToUnicode(nil, 0, 'a'#$FF, 2, False));
end.
