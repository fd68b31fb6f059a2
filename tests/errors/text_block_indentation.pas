{$mode delphi}
program TextBlockIndentation;
const
  Text = '''
    fine
  short { error: indented less }
    ''';
begin
end.
