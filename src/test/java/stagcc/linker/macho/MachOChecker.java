package stagcc.linker.macho;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds a linked file to the rules that xnu and dyld enforce, which dump tools do not. It reads the
 * bytes itself and has its own numbers, so that it shares no mistake with the linker.
 */
public final class MachOChecker {
  static final int SEGMENT = 0x19;
  static final int SYMTAB = 0x2;
  static final int DYSYMTAB = 0xb;
  static final int LOAD_DYLIB = 0xc;
  static final int ID_DYLIB = 0xd;
  static final int DYLINKER = 0xe;
  static final int UUID = 0x1b;
  static final int SIGNATURE = 0x1d;
  static final int FUNCTION_STARTS = 0x26;
  static final int DATA_IN_CODE = 0x29;
  static final int BUILD_VERSION = 0x32;
  static final int MAIN = 0x80000028;
  static final int RPATH = 0x8000001c;
  static final int WEAK_DYLIB = 0x80000018;
  static final int DYLD_INFO = 0x80000022;
  static final int TRIE = 0x80000033;
  static final int FIXUPS = 0x80000034;

  private record Command(int type, int at) {}

  private record Segment(
      String name,
      long address,
      long size,
      long offset,
      long stored,
      int protection,
      int flags,
      List<Section> sections) {}

  private record Section(
      String name, long address, long size, long offset, int alignment, int type) {
    boolean isZeroFill() {
      return type == 0x1 || type == 0x12;
    }
  }

  private record Piece(String name, long offset, long size, int alignment) {}

  private final ByteBuffer file;
  private final List<String> faults = new ArrayList<>();
  private final List<Command> commands = new ArrayList<>();
  private final List<Segment> segments = new ArrayList<>();
  private final boolean arm;
  private final boolean executable;
  private final int flags;

  private MachOChecker(byte[] bytes) {
    file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    arm = file.getInt(4) == 0x0100000c;
    executable = file.getInt(12) == 2;
    flags = file.getInt(24);
    for (int at = 32, left = file.getInt(16); left > 0; left--, at += file.getInt(at + 4)) {
      commands.add(new Command(file.getInt(at), at));
      require(file.getInt(at + 4) % 8 == 0, "a command's size is not a multiple of 8");
      if (file.getInt(at) == SEGMENT) {
        segments.add(readSegment(at));
      }
    }
  }

  /** The rules that a file breaks. */
  public static List<String> faults(byte[] bytes) {
    MachOChecker checker = new MachOChecker(bytes);
    checker.checkCommands();
    checker.checkSegments();
    checker.checkThreadLocals();
    checker.checkLinkEdit();
    checker.find(FIXUPS).forEach(at -> checker.checkFixups(checker.file.getInt(at + 8)));
    checker
        .find(SIGNATURE)
        .forEach(
            at ->
                checker.checkSignature(checker.file.getInt(at + 8), checker.file.getInt(at + 12)));
    return checker.faults;
  }

  /** The offsets of a file's commands of one type. */
  static List<Integer> commands(byte[] bytes, int type) {
    return new MachOChecker(bytes).find(type);
  }

  /** The hashes of the pages in a signature that starts at an offset. */
  static byte[] pageHashes(byte[] bytes, int signature) {
    ByteBuffer blob = ByteBuffer.wrap(bytes);
    int directory = signature + blob.getInt(signature + 16);
    int hashes = directory + blob.getInt(directory + 16);
    return Arrays.copyOfRange(bytes, hashes, hashes + 32 * blob.getInt(directory + 28));
  }

  private void require(boolean condition, String fault) {
    if (!condition) {
      faults.add(fault);
    }
  }

  private List<Integer> find(int type) {
    return commands.stream().filter(command -> command.type == type).map(Command::at).toList();
  }

  private String text(int at, int most) {
    return new String(file.array(), at, Math.min(most, file.limit() - at), UTF_8)
        .split("\0", -1)[0];
  }

  private List<String> paths(int type) {
    return find(type).stream().map(at -> text(at + file.getInt(at + 8), 1024)).toList();
  }

  private Segment readSegment(int at) {
    List<Section> sections =
        IntStream.range(0, file.getInt(at + 64))
            .map(i -> at + 72 + 80 * i)
            .mapToObj(
                s ->
                    new Section(
                        text(s, 16),
                        file.getLong(s + 32),
                        file.getLong(s + 40),
                        file.getInt(s + 48),
                        file.getInt(s + 52),
                        file.getInt(s + 64) & 0xff))
            .toList();
    return new Segment(
        text(at + 8, 16),
        file.getLong(at + 24),
        file.getLong(at + 32),
        file.getLong(at + 40),
        file.getLong(at + 48),
        file.getInt(at + 60),
        file.getInt(at + 68),
        sections);
  }

  private Segment text() {
    return segments.stream()
        .filter(segment -> segment.name.equals("__TEXT"))
        .findFirst()
        .orElseThrow();
  }

  private void checkCommands() {
    require(file.getInt(0) == 0xfeedfacf, "the magic number is wrong");
    require((flags & 0x4) != 0, "MH_DYLDLINK is missing");
    require(!executable || (flags & 0x200000) != 0, "MH_PIE is missing");
    require(find(UUID).size() == 1, "there is not one LC_UUID");
    require(
        find(BUILD_VERSION).size() == 1 && file.getInt(find(BUILD_VERSION).getFirst() + 8) == 1,
        "there is not one LC_BUILD_VERSION for macOS");
    require(
        find(MAIN).size() == (executable ? 1 : 0),
        "there is not one LC_MAIN in an executable alone");
    require(
        find(ID_DYLIB).size() == (file.getInt(12) == 6 ? 1 : 0),
        "there is not one LC_ID_DYLIB in a dylib alone");
    require(
        !executable || paths(DYLINKER).equals(List.of("/usr/lib/dyld")),
        "the loader is not /usr/lib/dyld");
    require(!arm || find(SIGNATURE).size() == 1, "arm64 code is not signed");
    require(
        find(FIXUPS).size() + find(DYLD_INFO).size() == 1, "there is not one encoding of fixups");
    find(MAIN)
        .forEach(
            at ->
                require(
                    Long.compareUnsigned(file.getLong(at + 8), text().stored) < 0,
                    "the entry point is outside __TEXT"));
    List<String> libraries =
        Stream.concat(paths(LOAD_DYLIB).stream(), paths(WEAK_DYLIB).stream()).toList();
    require(libraries.contains("/usr/lib/libSystem.B.dylib"), "libSystem is not loaded");
    for (List<String> names :
        List.of(libraries, paths(RPATH), segments.stream().map(Segment::name).toList())) {
      require(
          Set.copyOf(names).size() == names.size(), "a library, run path or segment appears twice");
    }
  }

  private void checkSegments() {
    int page = arm ? 0x4000 : 0x1000;
    Segment first = segments.getFirst();
    require(
        !executable
            || (first.name.equals("__PAGEZERO")
                && first.address == 0
                && first.size == 1L << 32
                && first.protection == 0),
        "there is no __PAGEZERO of 4 GiB");
    require(
        segments.stream()
            .filter(segment -> segment.offset == 0 && segment.stored > 0)
            .toList()
            .equals(List.of(text())),
        "__TEXT alone must map the start of the file");
    require(
        segments.getLast().name.equals("__LINKEDIT")
            && segments.getLast().offset + segments.getLast().stored == file.limit(),
        "__LINKEDIT does not end the file");
    long address = 0;
    long offset = 0;
    for (Segment segment : segments) {
      require(
          segment.offset % page == 0 && segment.address % page == 0,
          segment.name + " is not aligned to a page");
      require(
          segment.address >= address && (segment.stored == 0 || segment.offset == offset),
          segment.name + " overlaps or leaves a hole in the file");
      require(
          segment.stored <= segment.size, segment.name + " is larger in the file than in memory");
      require(
          segment.protection
              == Map.of("__TEXT", 5, "__DATA", 3, "__DATA_CONST", 3, "__LINKEDIT", 1)
                  .getOrDefault(segment.name, segment.protection),
          segment.name + " has the wrong permissions");
      require(
          !segment.name.equals("__DATA_CONST") || (segment.flags & 0x10) != 0,
          "__DATA_CONST lacks SG_READ_ONLY");
      address = segment.address + segment.size;
      offset += segment.stored;
      for (Section section : segment.sections) {
        require(
            section.address >= segment.address && section.address + section.size <= address,
            section.name + " is outside its segment");
        require(section.address % (1L << section.alignment) == 0, section.name + " is misaligned");
        require(
            section.isZeroFill()
                || section.size == 0
                || (section.offset - segment.offset == section.address - segment.address
                    && section.offset >= 32L + file.getInt(20)),
            section.name + " is misplaced in the file");
        require(
            section.type != 0x16 || (segment.protection & 2) == 0, "__init_offsets is writable");
      }
    }
  }

  private void checkThreadLocals() {
    List<Section> all = segments.stream().flatMap(segment -> segment.sections.stream()).toList();
    require(
        all.stream().noneMatch(section -> section.type == 0x13) || (flags & 0x800000) != 0,
        "MH_HAS_TLV_DESCRIPTORS is missing");
    List<Section> data =
        all.stream().filter(section -> section.type == 0x11 || section.type == 0x12).toList();
    require(
        Collections.indexOfSubList(all, data) >= 0
            && data.stream().map(Section::alignment).distinct().count() <= 1,
        "thread-local data is not adjacent and equally aligned");
  }

  private void checkLinkEdit() {
    List<Piece> pieces = new ArrayList<>();
    for (int type : List.of(FIXUPS, TRIE, FUNCTION_STARTS, DATA_IN_CODE, SIGNATURE)) {
      find(type)
          .forEach(
              at ->
                  pieces.add(
                      new Piece(
                          "the data of command " + Integer.toHexString(type),
                          file.getInt(at + 8),
                          file.getInt(at + 12),
                          8)));
    }
    int table = find(SYMTAB).getFirst();
    int ranges = find(DYSYMTAB).getFirst();
    pieces.add(
        new Piece("the symbol table", file.getInt(table + 8), 16L * file.getInt(table + 12), 8));
    pieces.add(new Piece("the string table", file.getInt(table + 16), file.getInt(table + 20), 1));
    pieces.add(
        new Piece(
            "the indirect table", file.getInt(ranges + 56), 4L * file.getInt(ranges + 60), 4));
    pieces.removeIf(piece -> piece.size == 0);
    pieces.sort(Comparator.comparingLong(Piece::offset));
    long end = segments.getLast().offset;
    for (Piece piece : pieces) {
      require(
          piece.offset >= end
              && piece.offset + piece.size <= file.limit()
              && piece.offset % piece.alignment == 0,
          piece.name + " is misplaced in __LINKEDIT");
      end = piece.offset + piece.size;
    }
    int defined = file.getInt(ranges + 16);
    int undefined = file.getInt(ranges + 24);
    require(
        defined == file.getInt(ranges + 12)
            && undefined == defined + file.getInt(ranges + 20)
            && undefined + file.getInt(ranges + 28) == file.getInt(table + 12),
        "the ranges of symbols do not add up");
    require(
        IntStream.range(0, file.getInt(table + 12))
            .allMatch(
                i -> {
                  int type = file.get(file.getInt(table + 8) + 16 * i + 4) & 0xff;
                  return i < defined
                      ? type >= 0x20 || (type & 1) == 0
                      : (type & 0xe1) == 1 && (type & 0xe) == 0 == i >= undefined;
                }),
        "symbols are not ordered local, defined, undefined");
  }

  private void checkFixups(int header) {
    int starts = header + file.getInt(header + 4);
    require(file.getInt(starts) == segments.size(), "the fixups do not count every segment");
    Set<Short> formats = new HashSet<>();
    for (int i = 0; i < Math.min(file.getInt(starts), segments.size()); i++) {
      int at = starts + file.getInt(starts + 4 + 4 * i);
      if (at == starts) {
        continue;
      }
      Segment segment = segments.get(i);
      int page = file.getShort(at + 4);
      formats.add(file.getShort(at + 6));
      require(
          (page == 0x1000 || page == 0x4000)
              && file.getLong(at + 8) == segment.address - text().address
              && (segment.protection & 2) != 0,
          "the fixups of " + segment.name + " are misplaced");
      for (int number = 0; number < Short.toUnsignedInt(file.getShort(at + 20)); number++) {
        int first = file.getShort(at + 22 + 2 * number);
        if (first != -1) {
          checkChain(
              segment,
              (long) number * page + first,
              (number + 1L) * page,
              file.getInt(header + 16));
        }
      }
    }
    require(
        formats.isEmpty() || formats.equals(Set.of((short) 2)) || formats.equals(Set.of((short) 6)),
        "there is not one known format of pointers");
  }

  private void checkChain(Segment segment, long offset, long pageEnd, int imports) {
    for (long step = 1; step != 0; offset += step) {
      if (offset >= Math.min(pageEnd, segment.stored)) {
        faults.add("a chain of fixups leaves its page");
        return;
      }
      long pointer = file.getLong((int) (segment.offset + offset));
      require(
          pointer >= 0 || (pointer & 0xffffff) < imports,
          "a pointer is bound to an import that does not exist");
      step = (pointer >> 51 & 0xfff) * 4;
    }
  }

  private void checkSignature(int at, int size) {
    ByteBuffer blob = ByteBuffer.wrap(file.array());
    int directory = at + blob.getInt(at + 16);
    require(
        at % 16 == 0
            && at + size == file.limit()
            && blob.getInt(at) == 0xfade0cc0
            && blob.getInt(at + 4) <= size
            && blob.getInt(directory) == 0xfade0c02,
        "the signature is malformed or not last");
    require(
        blob.getInt(directory + 8) == 0x20400
            && blob.getInt(directory + 12) == 0x20002
            && blob.getInt(directory + 24) == 0
            && blob.getInt(directory + 32) == at,
        "the signature is not a linker's ad-hoc one");
    require(
        blob.get(directory + 36) == 32
            && blob.get(directory + 37) == 2
            && blob.get(directory + 39) == 12,
        "the signature is not of SHA-256 over 4 KiB pages");
    require(
        blob.getLong(directory + 64) == 0
            && blob.getLong(directory + 72) <= text().stored
            && blob.getLong(directory + 80) == (executable ? 1 : 0),
        "the signature misdescribes the code");
    ByteArrayOutputStream hashes = new ByteArrayOutputStream();
    for (int page = 0; page < at; page += 4096) {
      hashes.writeBytes(sha256(Arrays.copyOfRange(file.array(), page, Math.min(at, page + 4096))));
    }
    require(
        Arrays.equals(hashes.toByteArray(), pageHashes(file.array(), at)),
        "the signature does not match the pages");
  }

  private static byte[] sha256(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException missing) {
      throw new AssertionError(missing);
    }
  }
}
