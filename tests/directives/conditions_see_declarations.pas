{$mode objfpc}{$macro on}
program ConditionsSeeDeclarations;

{$define Level := 3}
{$define Twice := 2 *}
{$define Trace := //}

const
  Limit = 10;
{$if declared(Limit) and (Limit div 2 = Level + 2)}
  Seen = 'seen';
{$endif}
type
  TPair = record A, B: Word; end;
{$if SizeOf(TPair) = 2}
  TWidth = Byte;
{$elseif (SizeOf(TPair) = 4) and (High(Byte) = $FF)}
  TWidth = Word;
{$else}
  {$error the wrong branch}
{$ifend}

procedure Local;
const
  Inner = 'yes';
begin
  {$if Inner = 'yes'} WriteLn('local ', {$I %CURRENTROUTINE%}, ' ', {$I %LINENUM%}); {$endif}
end;

begin
  WriteLn(Seen, ' ', SizeOf(TWidth), ' ', Twice Level);
  Local;
  Trace WriteLn('hidden');
  {$if declared(Inner) or (defined(Absent) and (Absent > 1))} WriteLn('wrong'); {$endif}
  {$ifdef Absent}
    '{$endif}' // {$endif}
    {$if nonsense ***} {$else} {$endif}
  {$else}
    WriteLn('skipped well');
  {$endif}
  {$undef Level}
  {$ifndef Level} WriteLn(FPC_FULLVERSION); {$endif}
  {$push}{$R+,Q+}
  {$ifopt Q+} WriteLn('pushed'); {$endif}
  {$pop}
  {$ifopt R-} WriteLn('popped'); {$endif}
end.
