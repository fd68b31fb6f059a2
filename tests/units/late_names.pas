unit late_names;
{$mode objfpc}{$H+}
interface
uses plain_names;
const
  Origin = 'late';
type
  TLateHelper = class helper for TThing
    class function Helper: string;
  end;
implementation

class function TLateHelper.Helper: string;
begin
  Result := 'late';
end;

end.
