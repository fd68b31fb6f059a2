{ A label is narrowed to the selector's bytes, with no need of a widestring manager. }
{$mode objfpc}{$H+}{$codepage utf8}
var
  Name: string;
begin
  Name := 'öl';
  case Name of
    'él': WriteLn('other');
    'öl': WriteLn('found');
  end;
end.
