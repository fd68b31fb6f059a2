{ Arithmetic, bit operations, float control, and numbers as text. }

{$I numbers/libm.inc}
{$I numbers/integers.inc}
{$I numbers/reals.inc}
{$I numbers/float_control.inc}
{$I numbers/float_records.inc}
{$I numbers/random.inc}
{$I numbers/integer_text.inc}
{$I numbers/enumeration_text.inc}
{$I numbers/big_numbers.inc}
{$I numbers/real_formatting.inc}
{$I numbers/real_parsing.inc}
