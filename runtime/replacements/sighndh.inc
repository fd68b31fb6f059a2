{ What Linux hands to a signal handler on AArch64. }

{$packrecords C}

type
  TAarch64_ctx = record
    magic: DWord;
    size: DWord;
  end;

  TFPSIMD_Context = record
    head: TAarch64_ctx;
    fpsr: DWord;
    fpcr: DWord;
    vregs: array[0..31, 0..15] of Byte;
  end;

  PSigContext = ^TSigContext;
  TSigContext = record
    fault_address: culong;
    regs: array[0..30] of culong;
    sp: culong;
    pc: culong;
    pstate: culong;
    { Each of the two fields of this name puts the next on a 16-byte boundary. }
    __pad: culong;
    case Boolean of
      False: (__reserved: array[0..4095] of cuchar);
      True: (FPSIMD_Context: TFPSIMD_Context);
  end;

  stack_t = record
    ss_sp: Pointer;
    ss_flags: cint;
    ss_size: size_t;
  end;

  PUContext = ^TUContext;
  TUContext = record
    uc_flags: culong;
    uc_link: PUContext;
    uc_stack: stack_t;
    uc_sigmask: sigset_t;
    __pad: culong;
    uc_mcontext: TSigContext;
  end;
