package stagcc.object;

/**
 * The constants of DWARF 5, and of its dialect in {@code .eh_frame}, that the binary tools need.
 */
public final class Dwarf {
  public static final int DW_EH_PE_ABSPTR = 0x00;
  public static final int DW_EH_PE_UDATA2 = 0x02;
  public static final int DW_EH_PE_UDATA4 = 0x03;
  public static final int DW_EH_PE_SDATA4 = 0x0b;
  public static final int DW_EH_PE_PCREL = 0x10;
  public static final int DW_EH_PE_DATAREL = 0x30;
  public static final int DW_EH_PE_INDIRECT = 0x80;
  public static final int DW_EH_PE_OMIT = 0xff;

  public static final int DW_CFA_ADVANCE_LOC = 0x40;
  public static final int DW_CFA_OFFSET = 0x80;
  public static final int DW_CFA_RESTORE = 0xc0;
  public static final int DW_CFA_ADVANCE_LOC1 = 0x02;
  public static final int DW_CFA_ADVANCE_LOC2 = 0x03;
  public static final int DW_CFA_ADVANCE_LOC4 = 0x04;
  public static final int DW_CFA_OFFSET_EXTENDED = 0x05;
  public static final int DW_CFA_RESTORE_EXTENDED = 0x06;
  public static final int DW_CFA_UNDEFINED = 0x07;
  public static final int DW_CFA_SAME_VALUE = 0x08;
  public static final int DW_CFA_REGISTER = 0x09;
  public static final int DW_CFA_REMEMBER_STATE = 0x0a;
  public static final int DW_CFA_RESTORE_STATE = 0x0b;
  public static final int DW_CFA_DEF_CFA = 0x0c;
  public static final int DW_CFA_DEF_CFA_REGISTER = 0x0d;
  public static final int DW_CFA_DEF_CFA_OFFSET = 0x0e;
  public static final int DW_CFA_OFFSET_EXTENDED_SF = 0x11;
  public static final int DW_CFA_DEF_CFA_SF = 0x12;
  public static final int DW_CFA_DEF_CFA_OFFSET_SF = 0x13;
  public static final int DW_CFA_VAL_OFFSET_SF = 0x15;
  public static final int DW_CFA_AARCH64_NEGATE_RA_STATE = 0x2d;

  public static final int DW_LNS_ADVANCE_PC = 2;
  public static final int DW_LNS_ADVANCE_LINE = 3;
  public static final int DW_LNS_SET_FILE = 4;
  public static final int DW_LNS_SET_COLUMN = 5;
  public static final int DW_LNS_NEGATE_STMT = 6;
  public static final int DW_LNS_SET_PROLOGUE_END = 10;
  public static final int DW_LNE_END_SEQUENCE = 1;
  public static final int DW_LNE_SET_ADDRESS = 2;
  public static final int DW_LNCT_PATH = 1;
  public static final int DW_LNCT_DIRECTORY_INDEX = 2;

  public static final int DW_FORM_STRING = 0x08;
  public static final int DW_FORM_UDATA = 0x0f;

  public static final int DW_FORM_ADDR = 0x01;
  public static final int DW_FORM_DATA2 = 0x05;
  public static final int DW_FORM_DATA4 = 0x06;
  public static final int DW_FORM_DATA8 = 0x07;
  public static final int DW_FORM_DATA1 = 0x0b;
  public static final int DW_FORM_FLAG = 0x0c;
  public static final int DW_FORM_STRP = 0x0e;
  public static final int DW_FORM_SEC_OFFSET = 0x17;
  public static final int DW_FORM_FLAG_PRESENT = 0x19;
  public static final int DW_FORM_LINE_STRP = 0x1f;

  public static final int DW_AT_NAME = 0x03;
  public static final int DW_AT_COMP_DIR = 0x1b;

  private static final int POINTER_WIDTH_MASK = 0x07;

  private Dwarf() {}

  /** The bytes of a pointer in one of the {@code DW_EH_PE} encodings. */
  public static int pointerSize(int encoding) {
    return switch (encoding & POINTER_WIDTH_MASK) {
      case DW_EH_PE_UDATA2 -> Short.BYTES;
      case DW_EH_PE_UDATA4 -> Integer.BYTES;
      default -> Long.BYTES;
    };
  }
}
