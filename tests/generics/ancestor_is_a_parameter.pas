{ What a generic inherits from its parameter hides other names, and answers to `inherited`. }
{$mode objfpc}{$H+}
type
  TEdit = class
  protected
    FText: string;
    procedure Touch; virtual;
  public
    property Text: string read FText write FText;
  end;

  generic TShouting<T: TEdit> = class(T)
  protected
    procedure Touch; reintroduce;
  end;

procedure TEdit.Touch;
begin
  Text := 'touched';
end;

procedure TShouting.Touch;
begin
  inherited Touch;
  Text := UpCase(Text);
  WriteLn(Text, ' ', Length(Text), ' ', Self.FText);
end;

begin
  specialize TShouting<TEdit>.Create.Touch;
end.
