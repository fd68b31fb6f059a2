{ What compiled code expects of a C library and of libgcc, for a bare-metal
  executable, which has neither. The compiler adds this unit by itself, and the
  linker keeps only the routines that are called. }
unit Freestanding;

{$mode objfpc}
{$I-,Q-,R-}

interface

implementation

{$I freestanding/memory.inc}
{$I freestanding/long_integers.inc}
{$I freestanding/float_formats.inc}
{$I freestanding/float_arithmetic.inc}
{$I freestanding/float_conversions.inc}
{$I freestanding/transcendentals.inc}

procedure FailWithCode(Code: LongInt); external name 'FPC_HANDLEERROR';
procedure ClaimStack(Size: SizeInt); external name 'WAGER_CLAIM_STACK';

{ Where a board's start-up code sends the processor's exceptions. }
procedure ReportFault; cdecl; [public, alias: 'wager_fault'];
const
  AccessViolation = 216;
begin
  { The cause may be that the stack has run out of the RAM. }
  ClaimStack(0);
  FailWithCode(AccessViolation);
end;

end.
