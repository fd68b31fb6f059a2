{ Lets Rtti call and implement routines through libffi, by wager's calling conventions. On Windows
  Rtti does both by itself, so the unit is empty and no DLL is needed. }
unit ffi.manager;

{$mode objfpc}
{$modeswitch advancedrecords}
{$H+,R-,Q-}

interface

implementation

{$ifndef WINDOWS}
uses
  TypInfo, Rtti, ffi;

{$I ffi.manager/records.inc}
{$I ffi.manager/processors.inc}
{$I ffi.manager/plans.inc}

type
  TCallback = class(TFunctionCallCallback)
  private
    FPlan: TPlan;
    FClosure, FCode, FContext: Pointer;
    FRoutine: TFunctionCallProc;
    FMethod: TFunctionCallMethod;
    procedure Run(Outcome: Pointer; Values: PPointer);
  protected
    function GetCodeAddress: CodePointer; override;
  public
    constructor Create(Convention: TCallConv; const Parameters: array of TFunctionCallParameterInfo;
      ResultType: PTypeInfo; Flags: TFunctionCallFlags; Context: Pointer);
    destructor Destroy; override;
  end;

procedure Call(Code: CodePointer; const Arguments: TFunctionCallParameterArray; Convention: TCallConv;
  ResultType: PTypeInfo; ResultValue: Pointer; Flags: TFunctionCallFlags);
var
  Parameters: array of TFunctionCallParameterInfo = nil;
  Addresses: array of Pointer = nil;
  Values: array of Pointer = nil;
  Outcome: array of Byte = nil;
  Copies: array of array of Byte = nil;
  Plan: TPlan;
  Index: SizeInt;
begin
  if (ResultType <> nil) and (ResultValue = nil) then
    raise EInvocationError.Create(SErrInvokeResultTypeNoValue);
  SetLength(Parameters, Length(Arguments));
  for Index := 0 to High(Arguments) do
    Parameters[Index] := Arguments[Index].Info;
  Plan.Make(Convention, Parameters, ResultType, Flags);
  SetLength(Addresses, Length(Plan.Slots));
  SetLength(Values, Length(Plan.Slots));
  SetLength(Copies, Length(Plan.Slots));
  for Index := 0 to High(Plan.Slots) do
  begin
    if Plan.Slots[Index].Parameter < 0 then
      Addresses[Index] := ResultValue
    else
      Addresses[Index] := Arguments[Plan.Slots[Index].Parameter].ValueRef;
    if Plan.Slots[Index].IsAddress then
      Values[Index] := @Addresses[Index]
    else if Plan.Types[Index]^._type <> _FFI_TYPE_STRUCT then
      Values[Index] := Addresses[Index]
    else
    begin
      { libffi may read whole registers, or hand the routine this very memory to change. }
      SetLength(Copies[Index], Plan.Types[Index]^.size + Slack);
      Move(Addresses[Index]^, Copies[Index][0], Plan.Types[Index]^.size);
      Values[Index] := Pointer(Copies[Index]);
    end;
  end;
  { libffi may write whole registers. }
  SetLength(Outcome, Plan.ResultSize + Slack);
  ffi_call(@Plan.Description, ffi_fn(Code), Pointer(Outcome), Pointer(Values));
  if Plan.ReturnsCount then
    PInt64(Outcome)^ := Round(PExtended(Outcome)^);
  if Plan.ResultParameter >= 0 then
    ResultValue := Arguments[Plan.ResultParameter].ValueRef;
  Move(Outcome[0], ResultValue^, Plan.ResultSize);
end;

procedure Enter(Description: pffi_cif; Outcome: Pointer; Values: PPointer; Callback: Pointer); cdecl;
begin
  TCallback(Callback).Run(Outcome, Values);
end;

{$ifdef VER3_2}
{ This version's Rtti counts it among the handler's arguments, and writes past their end. }
procedure RefuseHiddenResult(const Parameters: array of TFunctionCallParameterInfo);
var
  Parameter: TFunctionCallParameterInfo;
begin
  for Parameter in Parameters do
    if pfResult in Parameter.ParamFlags then
      raise EInvocationError.Create('The Rtti unit of 3.2 cannot implement a function that returns through a pointer');
end;
{$endif}

constructor TCallback.Create(Convention: TCallConv; const Parameters: array of TFunctionCallParameterInfo;
  ResultType: PTypeInfo; Flags: TFunctionCallFlags; Context: Pointer);
begin
{$ifdef VER3_2}
  RefuseHiddenResult(Parameters);
{$endif}
  FContext := Context;
  FPlan.Make(Convention, Parameters, ResultType, Flags);
  FClosure := ffi_closure_alloc(SizeOf(ffi_closure) + Slack, @FCode);
  if (FClosure = nil) or (ffi_prep_closure_loc(FClosure, @FPlan.Description, @Enter, Self, FCode) <> FFI_OK) then
    raise EInvocationError.Create(SErrMethodImplCreateFailed);
end;

destructor TCallback.Destroy;
begin
  if FClosure <> nil then
    ffi_closure_free(FClosure);
end;

function TCallback.GetCodeAddress: CodePointer;
begin
  Result := FCode;
end;

{ A handler gets the address of each argument, but an open array's bound itself. Of the other
  hidden ones it gets only Self. }
procedure TCallback.Run(Outcome: Pointer; Values: PPointer);
var
  Arguments: specialize TArray<Pointer> = nil;
  Target, Given: Pointer;
  Index: SizeInt;
begin
  Target := Outcome;
  FillChar(Outcome^, FPlan.ResultSize, 0);
  for Index := 0 to High(FPlan.Slots) do
    with FPlan.Slots[Index] do
    begin
      Given := Values[Index];
      if IsAddress or (pfHigh in Flags) then
        Given := PPointer(Given)^;
      if pfResult in Flags then
        Target := Given
      else if not (pfHidden in Flags) or (Flags * [pfSelf, pfHigh] <> []) then
        Insert(Given, Arguments, Length(Arguments));
    end;
  if Assigned(FMethod) then
    FMethod(Arguments, Target, FContext)
  else
    FRoutine(Arguments, Target, FContext);
  FPlan.Widen(Outcome);
end;

function CallbackToRoutine(Handler: TFunctionCallProc; Convention: TCallConv;
  Parameters: array of TFunctionCallParameterInfo; ResultType: PTypeInfo; Flags: TFunctionCallFlags;
  Context: Pointer): TFunctionCallCallback;
begin
  Result := TCallback.Create(Convention, Parameters, ResultType, Flags, Context);
  TCallback(Result).FRoutine := Handler;
end;

function CallbackToMethod(Handler: TFunctionCallMethod; Convention: TCallConv;
  Parameters: array of TFunctionCallParameterInfo; ResultType: PTypeInfo; Flags: TFunctionCallFlags;
  Context: Pointer): TFunctionCallCallback;
begin
  Result := TCallback.Create(Convention, Parameters, ResultType, Flags, Context);
  TCallback(Result).FMethod := Handler;
end;

const
  Conventions = [ccReg, ccCdecl, ccPascal, ccStdCall];
  Manager: TFunctionCallManager =
    (Invoke: @Call; CreateCallbackProc: @CallbackToRoutine; CreateCallbackMethod: @CallbackToMethod);

var
  Earlier: TFunctionCallManagerArray;

initialization
  SetFunctionCallManager(Conventions, Manager, Earlier);
finalization
  SetFunctionCallManagers(Conventions, Earlier);
{$endif}
end.
