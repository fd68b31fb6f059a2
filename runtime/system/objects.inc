{ The object model: classes, interfaces, type information and what it drives. }

{$I objects/lifetimes.inc}
{$I objects/dynamic_arrays.inc}
{$I objects/class_facts.inc}
{$I objects/classes.inc}
{$I objects/construction.inc}
{$I objects/counting.inc}
{$I objects/published_members.inc}
{$I objects/attributes.inc}
{$I objects/messages.inc}
{$I objects/interface_lookup.inc}
{$I objects/interfaces.inc}
