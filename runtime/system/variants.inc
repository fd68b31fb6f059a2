{ Variant and OleVariant. }

{$I variants/manager.inc}
{$I variants/operators.inc}
{$I variants/to_variant.inc}
{$I variants/from_variant.inc}
