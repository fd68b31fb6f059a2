{$mode delphi}
const
  Text = ''' 	
    one
    ''';
begin
  WriteLn('[', Text, ']');
end.
