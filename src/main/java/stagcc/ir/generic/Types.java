package stagcc.ir.generic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import stagcc.settings.Flag;
import stagcc.settings.Settings;
import stagcc.source.SourceMap;
import stagcc.target.FloatFormat;
import stagcc.target.Target;

/** The basic types of one translation unit, laid out for its target. Each exists once. */
public final class Types {
  public static final int MAXIMUM_PRECISION = 65535;

  public final VoidType voidType = new VoidType();
  public final ErrorType error = new ErrorType();
  public final IntegerType bool = new IntegerType("_Bool", IntegerType.Rank.BOOL, 1, 1, 1, false);
  public final IntegerType plainChar;
  public final IntegerType signedChar = integer("signed char", IntegerType.Rank.CHAR, 1, true);
  public final IntegerType unsignedChar = integer("unsigned char", IntegerType.Rank.CHAR, 1, false);
  public final IntegerType signedShort = integer("short", IntegerType.Rank.SHORT, 2, true);
  public final IntegerType unsignedShort =
      integer("unsigned short", IntegerType.Rank.SHORT, 2, false);
  public final IntegerType signedInt = integer("int", IntegerType.Rank.INT, 4, true);
  public final IntegerType unsignedInt = integer("unsigned int", IntegerType.Rank.INT, 4, false);
  public final IntegerType signedLong = integer("long", IntegerType.Rank.LONG, 8, true);
  public final IntegerType unsignedLong = integer("unsigned long", IntegerType.Rank.LONG, 8, false);
  public final IntegerType signedLongLong =
      integer("long long", IntegerType.Rank.LONG_LONG, 8, true);
  public final IntegerType unsignedLongLong =
      integer("unsigned long long", IntegerType.Rank.LONG_LONG, 8, false);
  public final IntegerType signedInt128 = integer("__int128", IntegerType.Rank.INT128, 16, true);
  public final IntegerType unsignedInt128 =
      integer("unsigned __int128", IntegerType.Rank.INT128, 16, false);
  public final IntegerType wideChar;

  public final FloatType floatType = new FloatType("float", FloatFormat.BINARY32, 1);
  public final FloatType doubleType = new FloatType("double", FloatFormat.BINARY64, 1);
  public final FloatType longDouble;
  public final FloatType float16 = new FloatType("_Float16", FloatFormat.BINARY16, 3);
  public final FloatType float32 = new FloatType("_Float32", FloatFormat.BINARY32, 3);
  public final FloatType float64 = new FloatType("_Float64", FloatFormat.BINARY64, 3);
  public final FloatType float128 = new FloatType("_Float128", FloatFormat.BINARY128, 3);
  public final FloatType float32x = new FloatType("_Float32x", FloatFormat.BINARY64, 0);
  public final FloatType float64x;

  public final PointerType voidPointer = voidType.pointer();
  public final PointerType nullPointer = new PointerType(voidType, PointerType.Role.ONLY_NULL);
  public final PointerType staticChain = new PointerType(voidType, PointerType.Role.STATIC_CHAIN);

  /** The ABI's {@code va_list}: an array of one record, a record, or a pointer. */
  public final Type vaList;

  private final Target target;
  private final Map<Type, ComplexType> complexes = new HashMap<>();
  private final Map<String, IntegerType> oddIntegers = new HashMap<>();

  public Types(Settings settings) {
    target = settings.target();
    plainChar = integer("char", IntegerType.Rank.CHAR, 1, settings.has(Flag.SIGNED_CHAR));
    wideChar =
        settings.has(Flag.SHORT_WCHAR) ? unsignedShort : integer(4, target.hasSignedWideChar());
    FloatFormat widest = target.longDouble();
    longDouble = new FloatType("long double", widest, 2);
    float64x =
        new FloatType(
            "_Float64x", widest == FloatFormat.BINARY64 ? FloatFormat.BINARY128 : widest, 0);
    vaList =
        switch (target) {
          case X86_64_LINUX, X86_64_MACOS ->
              new ArrayType(
                  record(
                      "__va_list_tag",
                      List.of("gp_offset", "fp_offset", "overflow_arg_area", "reg_save_area"),
                      List.of(unsignedInt, unsignedInt, voidPointer, voidPointer)),
                  1);
          case AARCH64_LINUX ->
              record(
                  "__va_list",
                  List.of("__stack", "__gr_top", "__vr_top", "__gr_offs", "__vr_offs"),
                  List.of(voidPointer, voidPointer, voidPointer, signedInt, signedInt));
          case ARM64_MACOS -> plainChar.pointer();
        };
  }

  /** The standard integer type of 1, 2, 4, 8 or 16 bytes. */
  public IntegerType integer(long size, boolean signed) {
    return switch ((int) size) {
      case 1 -> signed ? signedChar : unsignedChar;
      case 2 -> signed ? signedShort : unsignedShort;
      case 4 -> signed ? signedInt : unsignedInt;
      case 8 -> signed ? signedLong : unsignedLong;
      case 16 -> signed ? signedInt128 : unsignedInt128;
      default -> throw new IllegalArgumentException("no integer of " + size + " bytes");
    };
  }

  private static IntegerType integer(String name, IntegerType.Rank rank, int size, boolean signed) {
    return new IntegerType(name, rank, size, size, size * Byte.SIZE, signed);
  }

  /** The type of the same rank and precision with the given sign. */
  public IntegerType withSign(IntegerType type, boolean signed) {
    return switch (type.rank()) {
      case BOOL -> type;
      case BIT_PRECISE -> bitPrecise(type.precision(), signed);
      case BIT_FIELD -> bitField(type.precision(), signed);
      case LONG_LONG -> signed ? signedLongLong : unsignedLongLong;
      default -> integer(type.size(), signed);
    };
  }

  /**
   * {@code _BitInt(precision)}. The x86-64 ABI aligns the wide ones to 8 bytes, the Arm ABI to 16.
   */
  public IntegerType bitPrecise(int precision, boolean signed) {
    int alignment =
        Math.min(
            sizeFor(precision), target.cpu() == Target.Cpu.X86_64 ? Long.BYTES : 2 * Long.BYTES);
    int size = Math.ceilDiv(precision, alignment * Byte.SIZE) * alignment;
    return oddIntegers.computeIfAbsent(
        (signed ? "" : "unsigned ") + "_BitInt(" + precision + ")",
        name ->
            new IntegerType(
                name, IntegerType.Rank.BIT_PRECISE, size, alignment, precision, signed));
  }

  /** The type that GNU C computes in for a bit-field that is wider than {@code int}. */
  public IntegerType bitField(int precision, boolean signed) {
    int size = sizeFor(precision);
    return oddIntegers.computeIfAbsent(
        integer(size, signed).name() + ":" + precision,
        name -> new IntegerType(name, IntegerType.Rank.BIT_FIELD, size, size, precision, signed));
  }

  public ComplexType complex(Type part) {
    return complexes.computeIfAbsent(part.plain(), ComplexType::new);
  }

  private static int sizeFor(int precision) {
    return Math.max(1, Integer.highestOneBit(2 * precision - 1) / Byte.SIZE);
  }

  /** A record whose members need no padding. */
  private static RecordType record(String tag, List<String> names, List<Type> members) {
    List<Field> fields = new ArrayList<>();
    long offset = 0;
    for (Type member : members) {
      fields.add(
          new Field(
              names.get(fields.size()),
              member,
              offset,
              0,
              Field.WHOLE,
              member.alignment(),
              SourceMap.NOWHERE));
      offset += member.size();
    }
    RecordType type = new RecordType(tag, false, SourceMap.NOWHERE);
    type.complete(fields, offset, PointerType.SIZE, SourceMap.NOWHERE);
    return type;
  }
}
