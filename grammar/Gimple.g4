/*
 * GIMPLE as text: what -fdump-tree-* writes, and what `stagcc x.gimple` reads.
 * docs/optimizer.md explains the notation, and Opcode.java the operations.
 */
grammar Gimple;

unit      : (symbol | assembly | register | function)* EOF ;

// Symbols and data. A symbol that is never declared is an external one.
symbol    : 'symbol' name attributes? ('=' size=Integer ('{' datum (',' datum)* '}')?)? ';' ;
datum     : offset=Integer ':' (String | address ('-' address)? ('+' addend=Integer)? attributes?) ;
assembly  : 'asm' String ';' ;
register  : 'register' String ';' ;  // One that a global register variable has taken.

// Functions. The first block is the entry.
function  : Mode name '(' (parameter (',' parameter)*)? ')' attributes? '{' slot* block+ '}' ;
parameter : Mode (SsaName attributes?)? ;
slot      : 'slot' name attributes ';' ;
block     : BlockName LabelName? ':' statement* ;

statement
  : '#' Mode SsaName '=' 'PHI <' (incoming (',' incoming)*)? '>'                      # phi
  | memory '=' operand attributes? ';'                                                # store
  | (Mode SsaName '=')? expression attributes? ('goto' BlockName (',' BlockName)*)? ';' # compute
  | 'goto' BlockName ';'                                                              # jump
  | 'if' '(' operand operator operand ')' attributes?
      'goto' BlockName ';' 'else' 'goto' BlockName ';'                                # branch
  | 'switch' '(' operand ')' '{' 'default' ':' BlockName (',' arm)* '}'               # choose
  | 'return' operands ';'                                                             # leave
  ;

incoming  : operand '(' Integer ')' ;
arm       : 'case' Integer ('...' Integer)? ':' BlockName ;

expression
  : operand (operator operand ('?' operand ':' operand)?)?   # infix
  | memory                                                   # load
  // An unquoted name in capitals that names an opcode is that operation; any other is a call.
  | (name Width? | '*' operand) '(' operands ')'             # apply
  ;

memory    : name | 'MEM' Width '[' operand ('+' Integer)? ']' ;
operands  : (operand (',' operand)*)? ;
operand   : SsaName | Integer | Long | Real | 'undefined' Mode | Mode '{' Hex ',' Hex '}' | address ;
address   : '&' name | '&&' name LabelName ;
name      : Name | String ;

operator
  : '+' | '-' | '*' | '/' | '/u' | '%' | '%u' | '&' | '|' | '^'
  | '<<' | '>>' | '>>u' | 'r<<' | 'r>>'
  | '==' | '!=' | '<' | '<=' | '>' | '>=' | '<u' | '<=u' | '>u' | '>=u'
  | 'u<' | 'u<=' | 'u>' | 'u>=' | 'u==' | '<>' | 'ord' | 'unord'
  ;

attributes : '[' attribute (',' attribute)* ']' ;
attribute  : Name (Name | Mode | String | Integer | Real)* ;

Mode      : ModeName ;
Width     : '<' ModeName '>' ;
BlockName : '<bb ' Digits '>' ;
LabelName : '<L' Digits '>' ;
Hex       : '0x' [0-9a-f]+ ;
Integer   : '-'? Digits ;
Long      : '-'? Digits 'L' ;
Real      : '-'? Digits '.' Digits ('E' '-'? Digits)? 'f'? ;
SsaName   : Word? '_' Digits ;
Name      : Word ;
String    : '"' (~["\\\n] | '\\' (["\\nt] | [0-9a-f] [0-9a-f]))* '"' ;

// What -lineno puts before a statement.
Position  : '[' ~["\]\n]* ':' Digits ':' Digits ']' -> skip ;
Comment   : (';;' | '//') ~[\n]* -> skip ;
Space     : [ \t\r\n\f]+ -> skip ;

fragment ModeName
  : 'void' | 'i8' | 'i16' | 'i32' | 'i64' | 'f32' | 'f64' | 'f80' | 'f128'
  | 'v16i8' | 'v8i16' | 'v4i32' | 'v2i64' | 'v4f32' | 'v2f64'
  ;
fragment Word   : [a-zA-Z_$.] [a-zA-Z_$.0-9]* ;
fragment Digits : [0-9]+ ;
