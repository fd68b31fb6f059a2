{ The .res file holds RCDATA `GREETING` in two languages, RCDATA 7, and `PAGE` of the type `TEXT`. }
{$mode objfpc}{$H+}
program CompiledResources;

{$ifdef WINDOWS}
uses
  Windows;
{$endif}

{$R *.res}

function Spelled(Name: PChar): string;
begin
  if Is_IntResource(Name) then
    WriteStr(Result, '#', PtrUInt(Name))
  else
    Result := Name;
end;

function Content(Handle: TFPResourceHandle): string;
begin
  SetString(Result, PChar(LockResource(LoadResource(HInstance, Handle))), SizeofResource(HInstance, Handle));
end;

function ShowLanguage(Module: TFPResourceHMODULE; Kind, Name: PChar; Language: Word; Context: PtrInt): LongBool; stdcall;
begin
  WriteLn(Spelled(Kind), ' ', Spelled(Name), ' ', Language, ': ', Content(FindResourceEx(Module, Kind, Name, Language)));
  Result := True;
end;

function ShowName(Module: TFPResourceHMODULE; Kind, Name: PChar; Context: PtrInt): LongBool; stdcall;
begin
  Result := EnumResourceLanguages(Module, Kind, Name, @ShowLanguage, 0);
end;

function ShowKind(Module: TFPResourceHMODULE; Kind: PChar; Context: PtrInt): LongBool; stdcall;
begin
  Result := EnumResourceNames(Module, Kind, @ShowName, 0);
end;

begin
  EnumResourceTypes(HInstance, @ShowKind, 0);
  WriteLn(Content(FindResource(HInstance, 'Page', 'text')));
  WriteLn(Content(FindResource(HInstance, '#7', RT_RCDATA)));
end.
