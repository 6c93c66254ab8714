/*
 * Apple's .tbd files, versions 2 to 4, which list what a dynamic library exports. They are YAML, but
 * so plain that the order of the keys tells what each belongs to, and indentation can be ignored.
 */
grammar TextStub;

file : (document '...'?)+ EOF ;

document : '---' TAG? entry* ;

entry : '-'? KEY (values+=VALUE | '[' (values+=VALUE ','?)* ']')? ;

TAG : '!' ~[ \t\r\n]+ ;
KEY : [a-z] [a-z0-9-]* ':' [ \t\r\n] ;
COMMENT : '#' ~[\r\n]* -> skip ;
SPACE : [ \t\r\n]+ -> skip ;
VALUE : '\'' ~'\''* '\'' | '"' ~'"'* '"' | ~[ \t\r\n,[\]'"]+ ;
OTHER : . ;
