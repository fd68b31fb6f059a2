{$mode delphi}
program MultiLineStrings;

procedure Show(const Text: string);
var
  Each: Char;
begin
  for Each in Text do
    if Each < ' ' then
      Write('#', Ord(Each))
    else
      Write(Each);
  WriteLn('|');
end;

const
  Query = '''
    select 'a''b' {$no directive}
      from t

    ''';
{$ifdef NEVER}
  Hidden = '''
    {$endif}
    ''';
  Ticked = `
    {$endif}`;
  Prose may hold a ` alone.
{$endif}

begin
  Show(Query);
  Show('''''
    '''
    ''''' + '!');
  Show('''
    ''');
  Show(`it's ``so``
  here`#33);
  {$MultiLineStringTrimLeft 3}
  Show(`a  b
     c
 d`);
  {$MultiLineStringTrimLeft auto}
  Show(`a
          b`);
  {$MultiLineStringTrimLeft all}
  {$MultiLineStringLineEnding CR}
  Show(`a
          b`);
  {$TextBlock CRLF}
  Show('''
    a
    b
    ''');
end.
