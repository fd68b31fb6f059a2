{ Variant and OleVariant. System holds the layout and the operators; the work is done by
  the manager that the Variants unit installs. }

{$I variants/layout.h.inc}
{$I variants/manager.h.inc}
{$I variants/operators.h.inc}
{$I variants/conversions.h.inc}
