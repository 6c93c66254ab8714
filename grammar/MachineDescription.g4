// The language of the .md files, which describe a CPU's instructions to the back end.
// docs/machine-description.md is its manual.
grammar MachineDescription;

description
    : definition* EOF
    ;

definition
    // A pattern that names an iterator stands for one pattern for each of its members.
    : ('(define_mode_iterator' | '(define_code_iterator') name=NAME '[' members+=NAME+ ']' ')'  # iterator
    // The definitions of another file, as if they stood here.
    | '(include' file=STRING ')'                                                                # include
    // What <name> stands for, by the mode or code that an iterator has reached.
    | '(define_attribute' name=NAME '[' (keys+=NAME values+=(NAME | STRING))+ ']' ')'           # attribute
    | '(define_predicate' name=NAME test ')'                                                    # predicate
    // The letters of constraints, which inline assembly uses too.
    | '(define_constraint' letters=STRING test ')'                                              # constraint
    | '(define_register_constraint' letters=STRING '[' registers+=NAME+ ']' ')'                 # registerConstraint
    // An instruction: what it means, and its lines of assembly.
    | '(define_insn' name=STRING rtx clause* lines+=STRING* ')'                                 # instruction
    // A rewrite, applied during selection, of an operation into others.
    | '(define_expand' name=STRING rtx clause* '=>' replacement+=rtx+ ')'                       # expansion
    // A rewrite of adjacent instructions, applied after register allocation.
    | '(define_peephole' name=STRING matched+=rtx+ clause* '=>' replacement+=rtx* ')'           # peephole
    ;

test
    : NAME                                       # namedTest
    | '(range' low=INTEGER high=INTEGER ')'      # rangeTest
    | '(any_of' test+ ')'                        # alternatives
    ;

clause
    : '(cost' INTEGER ')'                        # cost
    // Facts that the CPU's package knows, about the target or about the operands.
    | '(when' conditions+=NAME+ ')'              # condition
    // A temporary register.
    | '(scratch' modeSuffix index=INTEGER letters=STRING? ')'  # scratch
    // What the instruction leaves in the condition flags.
    | '(flags' NAME ')'                          # flags
    // In a peephole: the register in this operand is not needed afterwards.
    | '(dead' INTEGER ')'                        # dead
    ;

rtx
    : '(match_operand' modeSuffix? index=INTEGER test letters=STRING? ')'   # operand
    | '(match_dup' modeSuffix? index=INTEGER ')'                            # duplicate
    // Any member of a code iterator, without a pattern for each.
    | '(match_operator' modeSuffix? codes=NAME rtx rtx ')'                  # operator
    | '(const_int' modeSuffix? value=(INTEGER | NAME) ')'                   # integer
    | '(const_bits' modeSuffix halves+=(INTEGER | NAME)+ ')'                # bits
    | '(' code=NAME modeSuffix? rtx* ')'                                    # operation
    ;

modeSuffix
    : ':' NAME
    ;

NAME    : ([a-zA-Z_] | '<' ~[> ]+ '>') ([a-zA-Z_0-9] | '<' ~[> ]+ '>')* ;
INTEGER : '-'? [0-9]+ | '0x' [0-9a-f]+ ;
STRING  : '"' ~["\n]* '"' ;
COMMENT : ';' ~'\n'* -> skip ;
SPACE   : [ \t\r\n]+ -> skip ;
