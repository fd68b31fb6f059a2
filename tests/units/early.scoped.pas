unit Early.Scoped;

interface

const
  Origin = 'Early';

implementation

end.
