/*
 * The scripts that stand in for libraries, as libc.so does, and version scripts.
 * Scripts that place sections are outside this grammar.
 */
grammar LinkerScript;

script : (command | ';')* EOF ;

command
    : 'VERSION' '{' version* '}'        # versions
    | NAME '(' argument* ')'            # call
    ;

// A file or other name; or AS_NEEDED with its own list.
argument : name (open='(' argument* ')')? ','? ;

versionScript : version* EOF ;

version : node=NAME? '{' (scope | entry)* '}' parents+=NAME* ';' ;

scope : (global='global' | 'local') ':' ;

entry
    : 'extern' language=STRING '{' (name (';' name)* ';'?)? '}' ';'?
    | name ';'
    ;

name : NAME | STRING | 'VERSION' | 'global' | 'local' | 'extern' ;

COMMENT : ('/*' .*? '*/' | '#' ~[\r\n]*) -> skip ;
SPACE : [ \t\r\n\f]+ -> skip ;
STRING : '"' ~'"'* '"' ;
NAME : (~[ \t\r\n\f(){};,:"#] | '::')+ ;
OTHER : . ;
