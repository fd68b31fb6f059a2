{ The object model: classes, interfaces, type information and what it drives. }

{$I objects/classes.h.inc}
{$I objects/counting.h.inc}
{$I objects/interfaces.h.inc}
{$I objects/closures.h.inc}
{$if FPC_FULLVERSION >= 30301}
  {$I objects/interface_bases.h.inc}
  {$I objects/monitors.h.inc}
{$endif}
{$I objects/lifetimes.h.inc}
{$I objects/attributes.h.inc}
{$I objects/dynamic_arrays.h.inc}
{$I objects/array_of_const.h.inc}
