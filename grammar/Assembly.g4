/*
 * The operands of one assembly statement, in the syntax of GNU as and of Apple's assembler.
 *
 * Comments, labels, macros and conditionals work on plain text, so the reader deals with them first.
 * It then picks one of the three start rules by the statement's first word.
 */
grammar Assembly;

// The operands of a data directive.
values : expression (',' expression)* EOF ;



// x86-64, in AT&T syntax

x86Operands : (x86Operand (',' x86Operand)*)? EOF ;

x86Operand
    : '$' expression                                        # x86Immediate
    | star='*'? REGISTER (':' x86Address | '(' INTEGER ')')?  # x86Register
    | star='*'? x86Address                                  # x86Memory
    ;

x86Address : x86Registers | expression x86Registers? ;

x86Registers : '(' (base=REGISTER (',' x86Index)? | ',' x86Index) ')' ;

x86Index : REGISTER (',' expression?)? | INTEGER ;

// arm64. A register looks like any other name.

armOperands : (armOperand (',' armOperand)*)? EOF ;

armOperand
    : '[' armOperand (',' armOperand)* ']' update='!'?      # armMemory
    | '{' NAME (range='-' NAME | (',' NAME)*) '}' lane?     # armList
    | NAME ('#' expression | INTEGER)                       # armShift
    | '#'? sign=('-' | '+')? FRACTION                       # armFraction
    | '=' expression                                        # armLiteral
    | hash='#'? (':' NAME ':')? expression lane?            # armValue
    ;

lane : '[' expression ']' ;

// Expressions are flat, since precedence differs between GNU and Apple.

expression : unary (operator unary)* ;

operator
    : '*' | '/' | '%' | '<<' | '>>' | '|' | '&' | '^' | '+' | '-'
    | '==' | '!=' | '<>' | '<' | '<=' | '>' | '>=' | '&&' | '||'
    ;

unary
    : prefix=('-' | '+' | '~' | '!') unary
    | (atom=(NAME | STRING | INTEGER | CHARACTER | LOCAL_LABEL) | '(' expression ')') MODIFIER?
    ;

REGISTER : '%' [a-zA-Z] [a-zA-Z0-9]* ;
MODIFIER : '@' [a-zA-Z] [a-zA-Z0-9_]* ;
NAME : [a-zA-Z_.\u0080-\u00ff] [a-zA-Z0-9_.$\u0080-\u00ff]* ;

// The nearest `1:` backward or forward.
LOCAL_LABEL : [0-9]+ [bf] ;

// C's suffixes are allowed, since constants often come from headers.
INTEGER : ('0' [xX] [0-9a-fA-F]+ | '0' [bB] [01]+ | [0-9]+) [uU]? [lL]? [lL]? ;
FRACTION : [0-9]+ ('.' [0-9]* EXPONENT? | EXPONENT) ;
CHARACTER : '\'' ('\\' . | ~'\\') '\''? ;
STRING : '"' ('\\' . | ~["\\])* '"' ;
SPACE : [ \t\r\f]+ -> skip ;

// Anything else is left for the parser to refuse.
OTHER : . ;

fragment EXPONENT : [eE] [+-]? [0-9]+ ;
