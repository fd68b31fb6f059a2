{ The part of System's interface that describes Linux. }

type
  THandle = LongInt;
  TThreadID = PtrUInt;
  TLibHandle = PtrInt;
  TOrdinalEntry = SizeUInt;
{$if FPC_FULLVERSION >= 30203}
  TOSTimestamp = Int64;
{$endif}

  { Room for a pthread_mutex_t, under the names that Free Pascal gives its parts. }
  PRTLCriticalSection = ^TRTLCriticalSection;
  TRTLCriticalSection = record
    case Byte of
      0: (Storage: array[0..{$if defined(CPUX86_64)}4{$else}5{$endif}] of PtrUInt);
      1: (__m_reserved, __m_count: LongInt;
          __m_owner: Pointer;
          __m_kind: LongInt;
          __m_lock: record
            __status: SizeInt;
            __spinlock: LongInt;
          end);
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
  MaxPathLen = 4096;
  MaxExitCode = 255;

  UnusedHandle = -1;
  StdInputHandle = 0;
  StdOutputHandle = 1;
  StdErrorHandle = 2;

  NilHandle = TLibHandle(0);
  SharedSuffix = 'so';

  UnixGetModuleByAddrHook: procedure(Addr: Pointer; var BaseAddr: Pointer;
    var FileName: {$if FPC_FULLVERSION >= 30301}AnsiString{$else}ShortString{$endif}) = nil;

var
  FirstDotAtFileNameStartIsExtension: Boolean = False;
