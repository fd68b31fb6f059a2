{ The helpers that Free Pascal's System makes public, under its link names and with its parameters,
  for the code that imports them. Compiled code calls none of these. }

{$I link_names/patched.inc}
{$I link_names/strings.inc}
{$I link_names/values.inc}
{$I link_names/text.inc}

var
  InitialStackLength: SizeUInt = 8 * 1024 * 1024; public name '__stklen';
