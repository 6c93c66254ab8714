// Preprocessing tokens (C23 6.4). The input is bytes, after line splicing; a byte above 0x7F is
// part of a UTF-8 identifier, or passes through a literal or a comment untouched.
// There are no keywords here: to the preprocessor, `while` is an identifier.
lexer grammar PreprocessorLexer;

// 6.4.6 Punctuators. A digraph becomes the token that it stands for (see Tokenizer).
LeftBracket      : '[' ;
RightBracket     : ']' ;
LeftParen        : '(' ;
RightParen       : ')' ;
LeftBrace        : '{' ;
RightBrace       : '}' ;
Dot              : '.' ;
Arrow            : '->' ;
PlusPlus         : '++' ;
MinusMinus       : '--' ;
Ampersand        : '&' ;
Star             : '*' ;
Plus             : '+' ;
Minus            : '-' ;
Tilde            : '~' ;
Not              : '!' ;
Slash            : '/' ;
Percent          : '%' ;
ShiftLeft        : '<<' ;
ShiftRight       : '>>' ;
Less             : '<' ;
Greater          : '>' ;
LessEqual        : '<=' ;
GreaterEqual     : '>=' ;
Equal            : '==' ;
NotEqual         : '!=' ;
Caret            : '^' ;
Bar              : '|' ;
AndAnd           : '&&' ;
OrOr             : '||' ;
Question         : '?' ;
Colon            : ':' ;   // C23's `::` reaches the parser as two of these
Semicolon        : ';' ;
Ellipsis         : '...' ;
Assign           : '=' ;
StarAssign       : '*=' ;
SlashAssign      : '/=' ;
PercentAssign    : '%=' ;
PlusAssign       : '+=' ;
MinusAssign      : '-=' ;
ShiftLeftAssign  : '<<=' ;
ShiftRightAssign : '>>=' ;
AmpersandAssign  : '&=' ;
CaretAssign      : '^=' ;
BarAssign        : '|=' ;
Comma            : ',' ;
Hash             : '#' ;
HashHash         : '##' ;
Digraph          : '<:' | ':>' | '<%' | '%>' | '%:' | '%:%:' ;

// 6.4.4.5 and 6.4.5. Escape sequences are checked when the literal is given its value.
CharacterConstant : EncodingPrefix? '\'' (~['\\\r\n] | '\\' ~[\r\n])* '\'' ;
StringLiteral     : EncodingPrefix? '"' (~["\\\r\n] | '\\' ~[\r\n])* '"' ;

// 6.4.2
Identifier : Nondigit (Nondigit | Digit)* ;

// 6.4.8: anything that could become a number, with C23's digit separators.
Number : '.'? Digit (Digit | Nondigit | [eEpP] [+-] | '.' | '\'' [0-9a-zA-Z_])* ;

// A whole `#pragma` line or `_Pragma` operator that the preprocessor leaves to the parser. The
// preprocessor makes these tokens itself: no byte has this value.
Pragma : '\u0100' ;

Newline             : '\r\n' | '\n' | '\r' ;
Space               : [ \t\f\u000B\u0000]+ ;
BlockComment        : '/*' (~'*' | '*'+ ~[*/])* '*'+ '/' ;
UnterminatedComment : '/*' (~'*' | '*'+ ~[*/])* '*'* ;
LineComment         : '//' ~[\r\n]* ;

// Each character that is none of the above, such as `@` or a lone quote.
Other : . ;

fragment EncodingPrefix : 'u8' | [uUL] ;
fragment Digit          : [0-9] ;
fragment HexQuad        : [0-9a-fA-F] [0-9a-fA-F] [0-9a-fA-F] [0-9a-fA-F] ;
fragment Nondigit       : [a-zA-Z_$\u0080-\u00FF] | '\\u' HexQuad | '\\U' HexQuad HexQuad ;
