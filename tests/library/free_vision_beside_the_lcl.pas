{ %NORUN }
{ %CPU=x86_64 }
{ After another unit of Free Vision, `Menus` is not the LCL's. }
uses Views, Menus;
var
  Menu: PMenu;
begin
  Menu := NewMenu(nil);
end.
