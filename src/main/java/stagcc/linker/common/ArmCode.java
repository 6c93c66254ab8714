package stagcc.linker.common;

import stagcc.object.ByteWriter;
import stagcc.object.Field;

/** The arm64 instructions that linkers write. */
public final class ArmCode {
  public static final int NOP = 0xd503201f;
  public static final int INSTRUCTION = 4;
  public static final int ADRP_X16 = 0x90000010;
  public static final int ADD_X16_X16 = 0x91000210;
  public static final int LDR_X16_X16 = 0xf9400210;
  public static final int LDR_X17_X16 = 0xf9400211;
  public static final int BR_X16 = 0xd61f0200;
  public static final int BR_X17 = 0xd61f0220;
  public static final int THUNK_SIZE = 3 * INSTRUCTION;

  private ArmCode() {}

  /** Appends a jump that reaches 4 GiB, through the register that the ABI keeps for this. */
  public static void thunk(ByteWriter out, long place, long target) {
    out.u32(Field.ADRP.insert(ADRP_X16, Field.pageDistance(target, place)))
        .u32(Field.LOW_12.insert(ADD_X16_X16, target))
        .u32(BR_X16);
  }
}
