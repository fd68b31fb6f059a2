{ Starts just after Generics.Hashes, which chooses CRC-32C only where the processor has an
  instruction for it. With one hash everywhere, a dictionary has one order on every target. }
unit WagerHashes;

interface

implementation

uses
  Generics.Hashes;

initialization
  mORMotHasher := crc32c;
end.
