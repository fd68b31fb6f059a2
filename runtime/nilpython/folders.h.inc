{ ---- Folders, the environment and local time ----

  What changes a folder gives a value of C's errno. What reads one leaves that for LastStatus. }

function ErrorText(Number: Int64): string;
function MakeFolder(const Path: string; Permissions: Int64): Int64;
function RemoveFolder(const Path: string): Int64;
function EnterFolder(const Path: string): Int64;
function TouchEntry(const Path: string): Int64;
function RemoveEntry(const Path: string): Int64;
{ Only Windows refuses to replace an entry unasked. }
function RenameEntry(const Old, New: string; Replaces: Boolean): Int64;
function CurrentFolder: string;
{ A slash follows each name. }
function ListFolder(const Path: string): string;
function LinkTarget(const Path: string): string;

type
  TEntryFact = (EntryMode, EntrySize, EntrySeconds, EntryNanoseconds);

{ The time is that of the last change. }
function InspectEntry(const Path: string; Fact: TEntryFact): Int64;
function HasVariable(const Name: string): Boolean;
function VariableText(const Name: string): string;
{ Of the local zone, at a time in seconds since 1970. The offset is in seconds east of Greenwich. }
function ZoneOffset(Time: Int64): Int64;
function ZoneName(Time: Int64): string;
