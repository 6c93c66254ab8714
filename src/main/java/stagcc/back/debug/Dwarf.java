package stagcc.back.debug;

/**
 * The constants of the DWARF 5 standard that we use, named as in its chapter 7 less {@code DW_}.
 */
final class Dwarf {
  static final int VERSION = 5;
  static final int ADDRESS_SIZE = 8;
  static final int OFFSET_SIZE = 4;
  static final int UT_COMPILE = 0x01;

  static final int TAG_ARRAY_TYPE = 0x01;
  static final int TAG_ENUMERATION_TYPE = 0x04;
  static final int TAG_FORMAL_PARAMETER = 0x05;
  static final int TAG_LEXICAL_BLOCK = 0x0b;
  static final int TAG_MEMBER = 0x0d;
  static final int TAG_POINTER_TYPE = 0x0f;
  static final int TAG_COMPILE_UNIT = 0x11;
  static final int TAG_STRUCTURE_TYPE = 0x13;
  static final int TAG_SUBROUTINE_TYPE = 0x15;
  static final int TAG_TYPEDEF = 0x16;
  static final int TAG_UNION_TYPE = 0x17;
  static final int TAG_UNSPECIFIED_PARAMETERS = 0x18;
  static final int TAG_INLINED_SUBROUTINE = 0x1d;
  static final int TAG_SUBRANGE_TYPE = 0x21;
  static final int TAG_BASE_TYPE = 0x24;
  static final int TAG_CONST_TYPE = 0x26;
  static final int TAG_ENUMERATOR = 0x28;
  static final int TAG_SUBPROGRAM = 0x2e;
  static final int TAG_VARIABLE = 0x34;
  static final int TAG_VOLATILE_TYPE = 0x35;
  static final int TAG_RESTRICT_TYPE = 0x37;
  static final int TAG_ATOMIC_TYPE = 0x47;

  static final int AT_LOCATION = 0x02;
  static final int AT_NAME = 0x03;
  static final int AT_BYTE_SIZE = 0x0b;
  static final int AT_BIT_SIZE = 0x0d;
  static final int AT_STMT_LIST = 0x10;
  static final int AT_LOW_PC = 0x11;
  static final int AT_HIGH_PC = 0x12;
  static final int AT_LANGUAGE = 0x13;
  static final int AT_COMP_DIR = 0x1b;
  static final int AT_CONST_VALUE = 0x1c;
  static final int AT_INLINE = 0x20;
  static final int AT_PRODUCER = 0x25;
  static final int AT_PROTOTYPED = 0x27;
  static final int AT_ABSTRACT_ORIGIN = 0x31;
  static final int AT_COUNT = 0x37;
  static final int AT_DATA_MEMBER_LOCATION = 0x38;
  static final int AT_DECL_FILE = 0x3a;
  static final int AT_DECL_LINE = 0x3b;
  static final int AT_DECLARATION = 0x3c;
  static final int AT_ENCODING = 0x3e;
  static final int AT_EXTERNAL = 0x3f;
  static final int AT_FRAME_BASE = 0x40;
  static final int AT_TYPE = 0x49;
  static final int AT_RANGES = 0x55;
  static final int AT_CALL_COLUMN = 0x57;
  static final int AT_CALL_FILE = 0x58;
  static final int AT_CALL_LINE = 0x59;
  static final int AT_DATA_BIT_OFFSET = 0x6b;
  static final int AT_NORETURN = 0x87;
  static final int AT_GNU_VECTOR = 0x2107;

  static final int FORM_ADDR = 0x01;
  static final int FORM_DATA4 = 0x06;
  static final int FORM_STRING = 0x08;
  static final int FORM_BLOCK = 0x09;
  static final int FORM_FLAG = 0x0c;
  static final int FORM_SDATA = 0x0d;
  static final int FORM_UDATA = 0x0f;
  static final int FORM_REF4 = 0x13;
  static final int FORM_SEC_OFFSET = 0x17;
  static final int FORM_EXPRLOC = 0x18;
  static final int FORM_FLAG_PRESENT = 0x19;

  static final int OP_ADDR = 0x03;
  static final int OP_DEREF = 0x06;
  static final int OP_CONST8U = 0x0e;
  static final int OP_CONSTS = 0x11;
  static final int OP_AND = 0x1a;
  static final int OP_PLUS_UCONST = 0x23;
  static final int OP_REG0 = 0x50;
  static final int OP_REG31 = 0x6f;
  static final int OP_REGX = 0x90;
  static final int OP_FBREG = 0x91;
  static final int OP_FORM_TLS_ADDRESS = 0x9b;
  static final int OP_CALL_FRAME_CFA = 0x9c;
  static final int OP_IMPLICIT_VALUE = 0x9e;

  static final int ATE_BOOLEAN = 0x02;
  static final int ATE_COMPLEX_FLOAT = 0x03;
  static final int ATE_FLOAT = 0x04;
  static final int ATE_SIGNED = 0x05;
  static final int ATE_SIGNED_CHAR = 0x06;
  static final int ATE_UNSIGNED = 0x07;
  static final int ATE_UNSIGNED_CHAR = 0x08;

  /** GCC's encoding of a complex integer. */
  static final int ATE_LO_USER = 0x80;

  static final int LANG_C89 = 0x01;
  static final int LANG_C99 = 0x0c;
  static final int LANG_C11 = 0x1d;

  static final int INL_INLINED = 0x01;

  // Range lists and location lists have these two in common.
  static final int END_OF_LIST = 0x00;
  static final int OFFSET_PAIR = 0x04;

  static final int RLE_BASE_ADDRESS = 0x05;
  static final int LLE_BASE_ADDRESS = 0x06;

  private Dwarf() {}
}
