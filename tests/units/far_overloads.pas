unit far_overloads;
{$mode delphi}

interface

type
  TDigest = array[0..3] of Byte;

procedure Show(const Value: TDigest); overload;

implementation

procedure Show(const Value: TDigest);
begin
  WriteLn('digest');
end;

end.
