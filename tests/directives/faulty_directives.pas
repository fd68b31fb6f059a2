program FaultyDirectives;

{$packrecords 3} { error: packrecords }
{$if Unknown > 1} { error: `Unknown` is neither }
{$endif}
{$endif} { error: to belong to }
{$pop} { error: for this }
{$I absent.inc} { error: absent.inc }
{$error stated by the source} { error: stated by the source }
{$if 1 div 0 = 1} { error: divides by zero }
{$else}
{$else} { error: already }
{$endif}

begin
end.
