{ %TARGET=win64 }
{ What an import table or an export table cannot hold. }
library refused_imports;

threadvar
  Theirs: LongInt; external 'other.dll'; { error: a threadvar cannot be taken from a DLL }
  Ours: LongInt;

procedure Perhaps; weakexternal 'other.dll'; { error: `weakexternal` is not supported for a DLL }

exports
  Ours; { error: a DLL cannot export a threadvar }

end.
