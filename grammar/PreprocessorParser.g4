// Preprocessing directives (C23 6.10). The parser sees one line at a time, without its `#`.
// A rule that does not end in EOF leaves the rest of the line to the preprocessor, which must
// expand macros there before anything more can be said about it.
parser grammar PreprocessorParser;

options { tokenVocab = PreprocessorLexer; }

// The first word of a directive is a keyword, and a `(` that touches a macro's name opens its
// parameters.
tokens {
  If, Ifdef, Ifndef, Elif, Elifdef, Elifndef, Else, Endif, Include, IncludeNext, Import, Embed,
  Define, Undef, Line, Error, Warning, PragmaWord, Ident, OpenParameters
}

directive
  : Define Identifier parameters?                                 # definition    // 6.10.5
  | (Undef | Ifdef | Ifndef | Elifdef | Elifndef) Identifier      # macroNaming
  | ( If | Elif | Else | Endif | Include | IncludeNext | Import | Embed
    | Line | Number | Error | Warning | PragmaWord | Ident )      # restOfLine
  ;

// Says that anything may follow `directive`, so that no decision in it needs more than one token.
wholeLine : directive (~OpenParameters .*?)? EOF ;

parameters    : OpenParameters parameterList? ')' ;
parameterList : '...' | Identifier ('...' | ',' parameterList)? ;

// 6.10.6, after macro expansion. The trailing numbers are the flags of a GNU line marker.
lineControl : Number (StringLiteral Number*)? EOF ;

// 6.10.4: what follows the name in `#embed` and `__has_embed`.
embedParameters : embedParameter* EOF ;
embedParameter  : Identifier (':' ':' Identifier)? ('(' balanced ')')? ;
balanced        : ('(' balanced ')' | ~('(' | ')'))* ;

// 6.10.2, after `defined` and the macros have been replaced. Binary operators are flat here;
// Condition.java gives them their precedence.
condition   : expression EOF ;
expression  : conditional (',' conditional)* ;
conditional : binary ('?' expression ':' conditional)? ;
binary
  : operands+=unary
    ( operators+=( '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!='
                 | '&' | '^' | '|' | '&&' | '||' )
      operands+=unary )*
  ;
unary
  : ('+' | '-' | '~' | '!') unary                # prefixed
  | '(' expression ')'                           # parenthesized
  | (Number | CharacterConstant | Identifier)    # primary
  ;
