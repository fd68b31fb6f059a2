{$mode objfpc}{$modeswitch advancedrecords}
type
  TTicket = record
    Copies: Integer;
    class operator Initialize(var Ticket: TTicket);
    class operator Copy(constref Source: TTicket; var Dest: TTicket);
  end;

class operator TTicket.Initialize(var Ticket: TTicket);
begin
  Ticket.Copies := 0;
end;

class operator TTicket.Copy(constref Source: TTicket; var Dest: TTicket);
begin
  Dest.Copies := Source.Copies + 1;
end;

var
  Ticket: TTicket;
  Listed, Copied: array of TTicket;
begin
  Listed := [Ticket, Ticket];
  Copied := Copy(Listed);
  WriteLn(Listed[1].Copies, ' ', Copied[1].Copies);
end.
