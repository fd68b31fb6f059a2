{ Under range checks, a member that no set can hold is an error. }
{$mode objfpc}{$R+}
uses SysUtils;

var
  Large, Attempt: LongInt;
  Bytes: set of Byte = [];
begin
  Large := 300;
  for Attempt := 0 to 4 do
    try
      case Attempt of
        0: Bytes := [Large];
        1: Bytes := [1..Large];
        2: Bytes := Bytes - [-Large];
        3: Write(5 in [Large, 5]);
        4: Bytes := [Large - 45];
      end;
      WriteLn(255 in Bytes);
    except
      on ERangeError do
        WriteLn('out of range');
    end;
end.
