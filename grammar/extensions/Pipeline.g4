// value |> f        is  f(value)
// value |> f(a, b)  is  f(value, a, b)
parser grammar Pipeline;

assignmentExpression
  : value=assignmentExpression '|>' function=Identifier
    ('(' (arguments+=assignmentExpression (',' arguments+=assignmentExpression)*)? ')')?
    { $function($value $arguments{, $arguments}) }
  ;
