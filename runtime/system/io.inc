{ Text files, typed and untyped files, and directories. }

{$I io/status.inc}
{$ifdef EMBEDDED}
  {$I bare/files.inc}
{$else}
  {$I linux/files.inc}
{$endif}
{$I io/names.inc}
{$I io/binary_files.inc}
{$I io/text_files.inc}
{$I io/name_overloads.inc}
{$I io/text_writing.inc}
{$I io/text_reading.inc}
{$I io/string_devices.inc}
{$I io/standard_files.inc}
{$I io/standard_pascal.inc}
