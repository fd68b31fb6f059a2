{ The attributes that System declares. }

constructor TUnimplementedAttribute.Create;
begin
end;

constructor StoredAttribute.Create;
begin
end;

constructor StoredAttribute.Create(const AFlag: Boolean);
begin
  FFlag := AFlag;
end;

constructor StoredAttribute.Create(const AName: ShortString);
begin
  FName := AName;
end;
