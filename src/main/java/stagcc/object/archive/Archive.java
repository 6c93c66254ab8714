package stagcc.object.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import stagcc.object.ByteReader;
import stagcc.object.DamagedFileException;
import stagcc.object.LittleEndian;

/** The members and symbol index of an archive. It never changes, so links may share it. */
public final class Archive {
  static final String MAGIC = "!<arch>\n";
  static final String THIN_MAGIC = "!<thin>\n";
  static final String BSD_INDEX = "__.SYMDEF";
  static final String BSD_LONG_NAME = "#1/";
  static final String HEADER_END = "`\n";
  static final int NAME_WIDTH = 16;
  static final int HEADER_SIZE = 60;

  private static final int SIZE_OFFSET = 48;
  private static final int SIZE_WIDTH = 10;

  /**
   * A member. In a thin archive its name is a path relative to the archive, and its bytes are in
   * that file.
   */
  public record Member(String name, int offset, int size, int number) {}

  private final byte[] bytes;
  private final boolean thin;
  private final List<Member> members = new ArrayList<>();
  private final Map<String, Member> index = new LinkedHashMap<>();
  private boolean indexed;

  private Archive(byte[] bytes) {
    this.bytes = bytes;
    thin = startsWith(bytes, THIN_MAGIC);
  }

  public static boolean isArchive(byte[] bytes) {
    return startsWith(bytes, MAGIC) || startsWith(bytes, THIN_MAGIC);
  }

  /** Reads an archive; throws {@link DamagedFileException}. */
  public static Archive read(byte[] bytes) {
    DamagedFileException.require(isArchive(bytes), "it is not an archive");
    return DamagedFileException.guard(() -> new Archive(bytes).readMembers());
  }

  public boolean isThin() {
    return thin;
  }

  public boolean hasIndex() {
    return indexed;
  }

  public List<Member> members() {
    return members;
  }

  /** For each symbol, the first member that defines it. */
  public Map<String, Member> index() {
    return index;
  }

  /** The bytes of a member of an archive that is not thin. */
  public byte[] storedContent(Member member) {
    return Arrays.copyOfRange(bytes, member.offset, member.offset + member.size);
  }

  /** A member's bytes. {@code path} is the archive's own, beside which a thin one's members lie. */
  public byte[] content(Member member, Path path) throws IOException {
    if (!thin) {
      return storedContent(member);
    }
    DamagedFileException.require(member.name.indexOf(0) < 0, "a member's name is not a path");
    return Files.readAllBytes(path.resolveSibling(member.name));
  }

  private static boolean startsWith(byte[] bytes, String magic) {
    return bytes.length >= magic.length()
        && new String(bytes, 0, magic.length(), ISO_8859_1).equals(magic);
  }

  private Archive readMembers() {
    Map<Long, Member> byHeader = new HashMap<>();
    Member table = null;
    int longNames = 0;
    for (int at = MAGIC.length(); at < bytes.length; at += at & 1) {
      DamagedFileException.require(
          text(at + HEADER_SIZE - HEADER_END.length(), HEADER_END.length()).equals(HEADER_END),
          "a member's header is malformed");
      String name = text(at, NAME_WIDTH).stripTrailing();
      int size = number(text(at + SIZE_OFFSET, SIZE_WIDTH));
      int data = at + HEADER_SIZE;
      boolean special = name.equals("/") || name.equals("//") || name.equals("/SYM64/");
      int stored = thin && !special ? 0 : size;
      Objects.checkFromIndexSize(data, stored, bytes.length);
      int nameSize =
          name.startsWith(BSD_LONG_NAME)
              ? Objects.checkIndex(number(name.substring(BSD_LONG_NAME.length())), size + 1)
              : 0;
      if (nameSize > 0) {
        name = new ByteReader(bytes, data).fixedString(nameSize);
      } else if (!special && name.startsWith("/")) {
        name = longName(longNames + number(name.substring(1)));
      } else if (!special && name.endsWith("/")) {
        name = name.substring(0, name.length() - 1);
      }
      Member member = new Member(name, data + nameSize, size - nameSize, members.size());
      if (name.equals("//")) {
        longNames = data;
      } else if (special || name.startsWith(BSD_INDEX)) {
        table = member;
      } else {
        members.add(member);
        byHeader.put((long) at, member);
      }
      at = data + stored;
    }
    if (table != null) {
      readIndex(table, byHeader);
    }
    return this;
  }

  private void readIndex(Member table, Map<Long, Member> byHeader) {
    indexed = true;
    ByteReader in = new ByteReader(bytes, table.offset);
    boolean wide = table.name.contains("64");
    boolean bsd = table.name.startsWith(BSD_INDEX);
    int word = wide ? Long.BYTES : Integer.BYTES;
    LongSupplier next =
        bsd
            ? () -> wide ? in.i64() : in.i32()
            : () -> wide ? Long.reverseBytes(in.i64()) : Integer.reverseBytes(in.i32());
    int count = (int) Objects.checkIndex(next.getAsLong(), table.size) / (bsd ? 2 * word : 1);
    int strings = in.position() + (bsd ? 2 * count + 1 : count) * word;
    ByteReader names = new ByteReader(bytes, strings);
    for (int i = 0; i < count; i++) {
      String name =
          bsd ? LittleEndian.string(bytes, strings + (int) next.getAsLong()) : names.string();
      Member member = byHeader.get(next.getAsLong());
      if (member == null) {
        throw new DamagedFileException("its index names a member that does not exist");
      }
      index.putIfAbsent(name, member);
    }
  }

  private String longName(int at) {
    int end = at;
    while (bytes[end] != '\n') {
      end++;
    }
    return text(at, end - at - (bytes[end - 1] == '/' ? 1 : 0));
  }

  private String text(int at, int length) {
    return new String(bytes, at, length, UTF_8);
  }

  private static int number(String digits) {
    try {
      return Objects.checkIndex(Integer.parseInt(digits.trim()), Integer.MAX_VALUE);
    } catch (NumberFormatException _) {
      throw new DamagedFileException("a member's header is malformed");
    }
  }
}
