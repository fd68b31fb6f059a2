{ Inside `with`, a condition sees the subject's members. }
{$mode objfpc}
type
  TInner = record
    Depth: Word;
  end;

  TOuter = record
    Width: Int64;
    Inner: ^TInner;
  end;

procedure Show(const Outer: TOuter);
begin
  with Outer, Inner^ do
  begin
    WriteLn({$if declared(Depth)}'seen'{$else}'unseen'{$endif});
    WriteLn({$if declared(Width)}'seen'{$else}'unseen'{$endif});
  end;
  WriteLn({$if declared(Depth)}'seen'{$else}'unseen'{$endif});
end;

var
  Outer: TOuter;
begin
  New(Outer.Inner);
  Show(Outer);
  Dispose(Outer.Inner);
  with Outer do
    WriteLn({$if declared(Inner)}'seen'{$else}'unseen'{$endif});
end.
