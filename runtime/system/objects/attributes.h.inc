{ The base of all attributes, those that Delphi predeclares, and the words of the RTTI directive. }

type
{$push}{$minenumsize 1}
  TVisibilityClass = (vcPrivate, vcProtected, vcPublic, vcPublished);
{$pop}
  TVisibilityClasses = set of TVisibilityClass;

const
  DefaultFieldRttiVisibility = [vcPrivate..vcPublished];
  DefaultMethodRttiVisibility = [vcPublic, vcPublished];
  DefaultPropertyRttiVisibility = [vcPublic, vcPublished];

type
  TCustomAttribute = class
  end;

  { fpc's name for the parent of those that speak to the compiler. }
  TUnimplementedAttribute = class(TCustomAttribute)
    constructor Create;
  end;

  WeakAttribute = class(TUnimplementedAttribute);
  UnsafeAttribute = class(TUnimplementedAttribute);
  RefAttribute = class(TUnimplementedAttribute);
  VolatileAttribute = class(TUnimplementedAttribute);

  StoredAttribute = class(TCustomAttribute)
  private
    FFlag: Boolean;
    FName: ShortString;
  public
    constructor Create;
    constructor Create(const AFlag: Boolean);
    constructor Create(const AName: ShortString);
    property Flag: Boolean read FFlag;
    property Name: ShortString read FName;
  end;
