// unless (condition) statement
parser grammar Unless;

statement
  : 'unless' '(' condition=expression ')' body=secondaryBlock  { if (!$condition) $body }
  ;
