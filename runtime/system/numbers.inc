{ Arithmetic, bit operations, float control, and numbers as text. }

{$I numbers/libm.inc}
{$I numbers/integers.inc}
{$I numbers/reals.inc}
{$I numbers/float_control.inc}
{$I numbers/float_records.inc}
{$if FPC_FULLVERSION >= 30301}
  {$I numbers/xoshiro.inc}
{$else}
  {$I numbers/twister.inc}
{$endif}
{$I numbers/integer_text.inc}
{$I numbers/enumeration_text.inc}
{$I numbers/big_numbers.inc}
{$I numbers/real_formatting.inc}
{$I numbers/real_parsing.inc}

procedure Randomize;
begin
  RandSeed := PlatformRandomSeed;
end;
