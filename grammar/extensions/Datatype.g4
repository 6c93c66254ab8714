// Tagged unions with constructors, and a statement that takes them apart:
//
//   datatype Shape { Point(); Circle(double radius); Box(double width, double height); }
//
//   match (shape) {
//     Circle(radius) => return 3.14 * radius * radius;
//     Box(width, height) => return width * height;
//     default => return 0;
//   }
//
// A match is a switch on an enumeration, so -Wswitch reports a variant that is left out, and `break`
// leaves it. A pattern names the fields that it wants.
parser grammar Datatype;

externalDeclaration
  : 'datatype' type=Identifier '{' variants+=variant+ '}'
    {
      typedef struct $type $type;
      struct $type {
        enum { $variants,{ $label ## _tag } } tag;
        union { $variants{ struct { $fields{ $fields; } } $label; } };
      };
      $variants{
        __attribute__((unused)) static inline $type $label($fields,{ $fields }) {
          return ($type){.tag = $label ## _tag, .$label = {$fields,{ $field }}};
        }
      }
    }
  ;

variant : label=Identifier '(' (fields+=typedField (',' fields+=typedField)*)? ')' ';' ;

typedField : fieldType+ '*'* field=Identifier ;

fieldType
  : 'const' | 'char' | 'short' | 'int' | 'long' | 'float' | 'double' | 'signed' | 'unsigned' | '_Bool'
  | 'void' | TypedefName | ('struct' | 'union' | 'enum') name
  ;

statement
  : 'match' '(' value=expression ')' '{' arms+=arm* ('default' '=>' otherwise=secondaryBlock)? '}'
    {
      __auto_type subject = $value;
      switch (subject.tag) {
        $arms{
          case $label ## _tag: {
            $names{ __auto_type $names = subject.$label.$names; }
            $body
            break;
          }
        }
        $otherwise{ default: $otherwise }
      }
    }
  ;

arm : label=Identifier '(' (names+=Identifier (',' names+=Identifier)*)? ')' '=>' body=secondaryBlock ;
