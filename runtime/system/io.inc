{ Text files, typed and untyped files, and directories. }

{$I io/status.inc}
{$if defined(EMBEDDED)}
  {$I io/byte_paths.inc}
  {$I bare/files.inc}
{$elseif defined(WINDOWS)}
  {$I windows/files.inc}
{$else}
  {$I io/byte_paths.inc}
  {$I linux/files.inc}
{$endif}
{$I io/names.inc}
{$I io/binary_files.inc}
{$I io/text_files.inc}
{$ifdef WINDOWS}
  {$I windows/console.inc}
  {$I windows/standard_files.inc}
{$else}
  {$I io/byte_streams.inc}
{$endif}
{$I io/name_overloads.inc}
{$I io/text_writing.inc}
{$I io/text_reading.inc}
{$I io/string_devices.inc}
{$I io/standard_files.inc}
{$I io/standard_pascal.inc}
