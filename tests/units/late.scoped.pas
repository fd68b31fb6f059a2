unit Late.Scoped;

interface

const
  Origin = 'Late';

implementation

end.
