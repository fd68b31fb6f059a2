{ The part of System's interface that describes a chip with no operating system. }

type
  THandle = LongInt;
  TThreadID = PtrUInt;
{$if FPC_FULLVERSION >= 30203}
  TOSTimestamp = Int64;
{$endif}

  PRTLCriticalSection = ^TRTLCriticalSection;
  TRTLCriticalSection = record
    Storage: PtrUInt;
  end;

const
  LineEnding = #10;
  sLineBreak = LineEnding;
  DefaultTextLineBreakStyle: TTextLineBreakStyle = tlbsLF;
  CtrlZMarksEOF: Boolean = False;

  LFNSupport = True;
  DirectorySeparator = '/';
  DriveSeparator = '';
  ExtensionSeparator = '.';
  PathSeparator = ':';
  AllFilesMask = '*';
  AllowDirectorySeparators: set of Char = ['\', '/'];
  AllowDriveSeparators: set of Char = [];
  FileNameCaseSensitive: Boolean = True;
  FileNameCasePreserving: Boolean = True;
  MaxPathLen = 255;
  MaxExitCode = 255;

  UnusedHandle = -1;
  StdInputHandle = 0;
  StdOutputHandle = 1;
  StdErrorHandle = 2;

var
  FirstDotAtFileNameStartIsExtension: Boolean = False;
