package stagcc.assembler.x86_64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import stagcc.ir.asm.Mnemonic;
import stagcc.ir.asm.Register;
import stagcc.object.ByteWriter;
import stagcc.object.LittleEndian;

/**
 * A row of the table at one operand size, ready to match and encode. The table's head explains its
 * words.
 */
final class Form {
  /** Where an operand goes in the encoding. */
  enum Slot {
    IMPLIED,
    REG,
    RM,
    BOTH,
    OPCODE,
    VVVV,
    IMMEDIATE,
    REGISTER_IN_IMMEDIATE,
    ADDRESS,
    TARGET
  }

  /** How far a direct branch reaches. */
  enum Reach {
    NONE,
    SHORT,
    LONG,
    EITHER
  }

  static final int TWO_BYTE_ESCAPE = 0x0f;
  static final int OPERAND_SIZE_PREFIX = 0x66;
  static final int WAIT = 0x9b;

  private static final int HEXADECIMAL = 16;

  private static final int REPEAT = 0xf3;
  private static final int REPEAT_NOT_EQUAL = 0xf2;

  /** Without a suffix the first size that fits is taken, so the usual one comes first. */
  private static final String SIZE_ORDER = "lqwb";

  final long[] shapes;
  final Slot[] slots;
  final int[] immediateSizes;

  /** The operand size in bytes; for AVX, 16 or 32; 0 if the row has none. */
  final int size;

  /** The bytes that come before a REX prefix, and those after it. */
  final byte[] prefixes;

  final byte[] opcode;

  /** Whether an {@code fwait} goes first, before any prefix. */
  final boolean waits;

  /** The operands that tell the size if they are registers, as bits. */
  int sizingOperands;

  /** The number in ModRM's reg field, if no operand is there. */
  int extension;

  /** A byte that follows the operands, or -1. */
  int trailer = -1;

  boolean wide;
  boolean vex;
  boolean needsSuffix;
  boolean hasOtherSizes;
  Reach reach = Reach.NONE;

  private Form(Mnemonic.Row row, int size, boolean hasByteTwin) {
    this.size = size;
    String[] operands = row.operands().equals("-") ? new String[0] : row.operands().split(",", -1);
    shapes = new long[operands.length];
    slots = new Slot[operands.length];
    immediateSizes = new int[operands.length];
    for (int i = 0; i < operands.length; i++) {
      readOperand(operands[i], i);
    }
    ByteWriter bytes = new ByteWriter();
    wide = size == Long.BYTES;
    for (String word : row.encoding().split(" +", -1)) {
      readWord(word, row.parameter(), bytes);
    }
    byte[] all = bytes.toArray();
    all[all.length - 1] += (byte) (hasByteTwin && size != Byte.BYTES ? 1 : 0);
    waits = all.length > 1 && LittleEndian.u8(all, 0) == WAIT;
    int first = waits ? 1 : 0;
    int split = first;
    while (split < all.length - 1 && isPrefix(all[split] & 0xff)) {
      split++;
    }
    ByteWriter before =
        size == Short.BYTES ? new ByteWriter().u8(OPERAND_SIZE_PREFIX) : new ByteWriter();
    prefixes = before.bytes(all, first, split - first).toArray();
    opcode = Arrays.copyOfRange(all, split, all.length);
  }

  /** The forms of a mnemonic, in the order in which to try them. */
  static Form[] of(Mnemonic mnemonic) {
    List<Form> forms = new ArrayList<>();
    for (Mnemonic.Row row : mnemonic.rows()) {
      String encoding = row.encoding();
      String sizes = encoding.startsWith("[") ? encoding.substring(1, encoding.indexOf(']')) : "";
      for (int size : sizes(sizes)) {
        Form form = new Form(row, size, sizes.length() > 1 && sizes.contains("b"));
        form.hasOtherSizes = sizes.length() > 1 && size == Integer.BYTES;
        if (mnemonic.suffixSize() == 0 ? !form.needsSuffix : mnemonic.suffixSize() == size) {
          forms.add(form);
        }
      }
    }
    return forms.toArray(new Form[0]);
  }

  boolean matches(long[] operands, int count) {
    if (count != shapes.length) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      if ((shapes[i] & operands[i]) == 0) {
        return false;
      }
    }
    return true;
  }

  private static List<Integer> sizes(String letters) {
    List<Integer> sizes = new ArrayList<>();
    for (char letter : (SIZE_ORDER + "xy").toCharArray()) {
      if (letters.indexOf(letter) >= 0) {
        sizes.add(1 << "bwlqxy".indexOf(letter));
      }
    }
    return sizes.isEmpty() ? List.of(0) : sizes;
  }

  private static boolean isPrefix(int value) {
    return value == OPERAND_SIZE_PREFIX || value == REPEAT || value == REPEAT_NOT_EQUAL;
  }

  private void readOperand(String word, int index) {
    int colon = word.indexOf(':');
    String kind = colon < 0 ? word : word.substring(0, colon);
    boolean takesMemory = kind.endsWith("/m");
    kind = takesMemory ? kind.substring(0, kind.length() - 2) : kind;
    shapes[index] = shape(kind) | (takesMemory ? Shape.MEMORY : 0);
    immediateSizes[index] =
        switch (kind) {
          case "i8", "s8" -> Byte.BYTES;
          case "i16" -> Short.BYTES;
          case "i" -> Math.min(size, Integer.BYTES);
          case "i64" -> Long.BYTES;
          default -> 0;
        };
    sizingOperands |= kind.equals("r") || kind.equals("a") || kind.equals("na") ? 1 << index : 0;
    slots[index] =
        colon >= 0
            ? Slot.valueOf(
                word.substring(colon + 1)
                    .replace("is4", "register_in_immediate")
                    .toUpperCase(Locale.ROOT))
            : takesMemory ? Slot.RM : immediateSizes[index] != 0 ? Slot.IMMEDIATE : usualSlot(kind);
  }

  private static Slot usualSlot(String kind) {
    return switch (kind) {
      case "m", "mx", "my" -> Slot.RM;
      case "abs" -> Slot.ADDRESS;
      case "target" -> Slot.TARGET;
      case "sti", "na" -> Slot.OPCODE;
      case "a", "al", "ax", "cl", "dx", "st", "xmm0", "fs", "gs", "1", "3" -> Slot.IMPLIED;
      default -> Slot.REG;
    };
  }

  private long shape(String kind) {
    return switch (kind) {
      case "r" -> Shape.general(size);
      case "r8", "r16", "r32", "r64" ->
          Shape.general(Integer.parseInt(kind.substring(1)) / Byte.SIZE);
      case "rl" -> Shape.general(Integer.BYTES) | Shape.general(Long.BYTES);
      case "a" -> Shape.accumulator(size);
      case "na" -> Shape.notAccumulator(size);
      case "ax" -> Shape.accumulator(Short.BYTES);
      case "m" -> Shape.MEMORY;
      case "mx" -> Shape.XMM_INDEXED;
      case "my" -> Shape.YMM_INDEXED;
      case "abs" -> Shape.ABSOLUTE;
      case "i" -> size == Long.BYTES ? Shape.SIGNED_32 : Shape.immediate(size);
      case "i8", "i16", "i64" -> Shape.immediate(Integer.parseInt(kind.substring(1)) / Byte.SIZE);
      case "s8" -> Shape.signExtendedByte(size);
      case "target" -> Shape.immediate(Long.BYTES);
      case "1" -> Shape.ONE;
      case "3" -> Shape.THREE;
      case "cl" -> Shape.CL;
      case "dx" -> Shape.DX;
      case "fs" -> Shape.FS;
      case "gs" -> Shape.GS;
      case "st" -> Shape.STACK_TOP;
      case "sti" -> Shape.bank(Register.Bank.X87);
      case "x" -> Shape.bank(Register.Bank.XMM);
      case "y" -> Shape.bank(Register.Bank.YMM);
      case "v" ->
          Shape.bank(size == Register.Bank.YMM.size() ? Register.Bank.YMM : Register.Bank.XMM);
      case "xmm0" -> Shape.XMM0;
      case "mm" -> Shape.bank(Register.Bank.MMX);
      case "seg" -> Shape.bank(Register.Bank.SEGMENT);
      case "cr" -> Shape.bank(Register.Bank.CONTROL);
      case "dr" -> Shape.bank(Register.Bank.DEBUG);
      default ->
          throw new IllegalArgumentException("operand '" + kind + "' in the instruction table");
    };
  }

  private void readWord(String word, long parameter, ByteWriter bytes) {
    switch (word) {
      case "W" -> wide = true;
      case "noW" -> wide = false;
      case "vex" -> vex = true;
      case "suffixed" -> needsSuffix = true;
      case "short", "long", "either" -> reach = Reach.valueOf(word.toUpperCase(Locale.ROOT));
      case "/n" -> extension = (int) parameter;
      case "in" -> trailer = (int) parameter;
      case "n" -> {
        int count =
            Math.max(1, Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(parameter), Byte.SIZE));
        bytes.integer(count, Long.reverseBytes(parameter) >>> Long.SIZE - count * Byte.SIZE);
      }
      default -> {
        if (word.startsWith("/")) {
          extension = Integer.parseInt(word.substring(1));
        } else if (!word.startsWith("[")) {
          long added =
              word.endsWith("+n") ? parameter : word.endsWith("+8n") ? parameter * Byte.SIZE : 0;
          bytes.u8(Integer.parseInt(word.substring(0, 2), HEXADECIMAL) + (int) added);
        }
      }
    }
  }
}
