{ Types, their members and their attributes.

  Instance is an instance of a class, an interface, or the address of a record. A value that cannot
  be read or written as asked is run-time error 219, which SysUtils turns into EInvalidCast. }

type
  { The unit owns the instances, which last until the program ends. }
  TReflectedAttributes = array of TCustomAttribute;

  { A field, a property, a method or a parameter. }
  TReflectedMember = record
  private
    FEntry: Pointer;
    function Accessor(Instance: Pointer; IsWriting: Boolean): TMethod;
    function Index: LongInt;
    function IsIndexed: Boolean;
    function SetterMode: Byte;
    procedure Require(Holds: Boolean);
    generic function Load<T>(Instance: Pointer): T;
    generic procedure Store<T>(Instance: Pointer; const Value: T);
  public
    { False if Member found nothing. }
    function Exists: Boolean;
    function Name: string;
    function Visibility: TVisibilityClass;
    { TypeInfo of its type, or of a function's result. Nil if there is none. }
    function ValueType: Pointer;
    function TypeName: string;
    function Kind: TTypeKind;

    function Attributes: TReflectedAttributes;
    { The first of that class or a descendant; nil if there is none. }
    function Attribute(AClass: TClass): TCustomAttribute;
    generic function Find<T: TCustomAttribute>(out Found: T): Boolean;

    function IsReadable: Boolean;
    function IsWritable: Boolean;
    { Nil unless the value is read from a field. }
    function Address(Instance: Pointer): Pointer;
    { T is exactly its type. }
    generic function GetValue<T>(Instance: Pointer): T;
    generic procedure SetValue<T>(Instance: Pointer; const Value: T);
    { For any ordinal, real or string type. A set of up to 32 members counts as its bits. }
    function GetInteger(Instance: Pointer): Int64;
    procedure SetInteger(Instance: Pointer; Value: Int64);
    function GetReal(Instance: Pointer): Extended;
    procedure SetReal(Instance: Pointer; Value: Extended);
    function GetString(Instance: Pointer): string;
    procedure SetString(Instance: Pointer; const Value: string);
    { For any class. The value must be of that class. }
    function GetObject(Instance: Pointer): TObject;
    procedure SetObject(Instance: Pointer; Value: TObject);
    { For any counted interface. The value is asked for it, by its GUID. }
    function GetInterface(Instance: Pointer): IInterface;
    procedure SetInterface(Instance: Pointer; const Value: IInterface);

    function Parameters: specialize TArray<TReflectedMember>;
    { A method, to cast to its procedural type. Its Code is nil for anything else. }
    function Bind(Instance: Pointer): TMethod;
  end;

  TReflectedMembers = specialize TArray<TReflectedMember>;

  TReflectedType = record
  private
    FInfo, FDescription: Pointer;
  public
    function Name: string;
    function Kind: TTypeKind;

    { Its own, without its ancestors'. }
    function Attributes: TReflectedAttributes;
    function Attribute(AClass: TClass): TCustomAttribute;
    generic function Find<T: TCustomAttribute>(out Found: T): Boolean;

    { Ancestors' come first. An override, or a property that is declared again, takes their place. }
    function Fields: TReflectedMembers;
    function Properties: TReflectedMembers;
    function Methods: TReflectedMembers;
    { The nearest of that name, in any letter case. }
    function Member(const AName: string): TReflectedMember;
  end;

{ Info is what TypeInfo gives. Nil has no name, attributes or members. }
function ReflectType(Info: Pointer): TReflectedType; overload;
function ReflectType(AClass: TClass): TReflectedType; overload;
function ReflectType(Instance: TObject): TReflectedType; overload;
