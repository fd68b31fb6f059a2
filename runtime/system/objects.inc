{ The object model: classes, interfaces, type information and what it drives. }

{$I objects/lifetimes.inc}
{$I objects/dynamic_arrays.inc}
{$I objects/class_facts.inc}
{$if FPC_FULLVERSION >= 30203}
  {$I objects/guids.inc}
{$endif}
{$if FPC_FULLVERSION >= 30301}
  {$I objects/method_order.inc}
  {$I objects/cast_errors.inc}
  {$I objects/monitors.inc}
{$endif}
{$I objects/classes.inc}
{$I objects/construction.inc}
{$I objects/solitude.inc}
{$I objects/object_memory.inc}
{$I objects/counting.inc}
{$I objects/cycles.inc}
{$I objects/published_members.inc}
{$I objects/attributes.inc}
{$I objects/messages.inc}
{$I objects/interface_lookup.inc}
{$I objects/interfaces.inc}
{$I objects/closures.inc}
{$I objects/weak_references.inc}
{$if FPC_FULLVERSION >= 30301}
  {$I objects/interface_bases.inc}
{$endif}
