{ Reads a type's attributes, fields, properties and methods, and calls published
  methods by name. It needs only System.

  The members of ancestors come first, each class's in order of declaration. An
  override is listed once, in its ancestor's place. Names ignore case. A nil
  instance or class has no members. }
unit Reflection;

{$mode objfpc}
{$modeswitch advancedrecords}
{$H+,R-}

interface

type
  { The same pointer as TypeInfo(AClass). }
  PClassRtti = Pointer;
  TBoundMethod = procedure of object;

function GetClassRtti(Instance: TObject): PClassRtti; overload;
function GetClassRtti(AClass: TClass): PClassRtti; overload;
function GetRttiClassName(Rtti: PClassRtti): string;

function PublishedMethodCount(Instance: TObject): Integer; overload;
function PublishedMethodCount(AClass: TClass): Integer; overload;
{ Index counts from 0. Past either end, the name is empty and the address is nil. }
function PublishedMethodName(Instance: TObject; Index: Integer): string; overload;
function PublishedMethodName(AClass: TClass; Index: Integer): string; overload;
function PublishedMethodAddress(Instance: TObject; Index: Integer): CodePointer; overload;
function PublishedMethodAddress(AClass: TClass; Index: Integer): CodePointer; overload;

{ Nil if there is no such method. }
function FindPublishedMethod(Instance: TObject; const Name: string): CodePointer; overload;
function FindPublishedMethod(AClass: TClass; const Name: string): CodePointer; overload;
{ Nil if there is no such method. Cast the result if the method has parameters. }
function BindPublishedMethod(Instance: TObject; const Name: string): TBoundMethod;

{$I reflection/types.h.inc}

implementation

{$push}
{$if defined(VER3_2) or not defined(FPC_REQUIRES_PROPER_ALIGNMENT)}{$packrecords 1}{$endif}
type
  TMethodEntry = record
    Name: PShortString;
    Code: CodePointer;
  end;

  PMethodTable = ^TMethodTable;
  TMethodTable = record
    Count: LongWord;
    Entries: array[0..0] of TMethodEntry;
  end;
{$pop}

function ClassOf(Instance: TObject): TClass;
begin
  if Instance = nil then
    Exit(nil);
  Result := Instance.ClassType;
end;

function GetClassRtti(Instance: TObject): PClassRtti;
begin
  Result := GetClassRtti(ClassOf(Instance));
end;

function GetClassRtti(AClass: TClass): PClassRtti;
begin
  if AClass = nil then
    Exit(nil);
  Result := AClass.ClassInfo;
end;

function GetRttiClassName(Rtti: PClassRtti): string;
begin
  if Rtti = nil then
    Exit('');
  Result := PShortString(Rtti + SizeOf(TTypeKind))^;
end;

{ Steps over the listed methods, taking one from Remaining for each. Returns the
  name of the one that it meets with Remaining at zero, or nil at the end. }
function Walk(AClass: TClass; var Remaining: Integer): PShortString;
var
  Table: PMethodTable;
  Index: Integer;
begin
  if AClass = nil then
    Exit(nil);
  Result := Walk(AClass.ClassParent, Remaining);
  Table := PVmt(AClass)^.vMethodTable;
  if (Result <> nil) or (Table = nil) then
    Exit;
  for Index := 0 to Integer(Table^.Count) - 1 do
    if FindPublishedMethod(AClass.ClassParent, Table^.Entries[Index].Name^) = nil then
    begin
      if Remaining = 0 then
        Exit(Table^.Entries[Index].Name);
      Dec(Remaining);
    end;
end;

function PublishedMethodCount(Instance: TObject): Integer;
begin
  Result := PublishedMethodCount(ClassOf(Instance));
end;

function PublishedMethodCount(AClass: TClass): Integer;
var
  Remaining: Integer = MaxInt;
begin
  Walk(AClass, Remaining);
  Result := MaxInt - Remaining;
end;

function PublishedMethodName(Instance: TObject; Index: Integer): string;
begin
  Result := PublishedMethodName(ClassOf(Instance), Index);
end;

function PublishedMethodName(AClass: TClass; Index: Integer): string;
var
  Name: PShortString;
begin
  Name := Walk(AClass, Index);
  if Name = nil then
    Exit('');
  Result := Name^;
end;

function PublishedMethodAddress(Instance: TObject; Index: Integer): CodePointer;
begin
  Result := PublishedMethodAddress(ClassOf(Instance), Index);
end;

function PublishedMethodAddress(AClass: TClass; Index: Integer): CodePointer;
begin
  Result := FindPublishedMethod(AClass, PublishedMethodName(AClass, Index));
end;

function FindPublishedMethod(Instance: TObject; const Name: string): CodePointer;
begin
  Result := FindPublishedMethod(ClassOf(Instance), Name);
end;

function FindPublishedMethod(AClass: TClass; const Name: string): CodePointer;
begin
  if (AClass = nil) or (Length(Name) > High(ShortString)) then
    Exit(nil);
  Result := AClass.MethodAddress(Name);
end;

function BindPublishedMethod(Instance: TObject; const Name: string): TBoundMethod;
begin
  TMethod(Result).Code := FindPublishedMethod(Instance, Name);
  TMethod(Result).Data := nil;
  if TMethod(Result).Code <> nil then
    TMethod(Result).Data := Pointer(Instance);
end;

{$I reflection/tables.inc}
{$I reflection/types.inc}
{$I reflection/members.inc}
{$I reflection/values.inc}

finalization
  if Assigned(FreeAttributes) then
    FreeAttributes;
end.
