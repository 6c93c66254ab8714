package stagcc.object.macho;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static stagcc.object.macho.MachO.LC_DYLD_EXPORTS_TRIE;
import static stagcc.object.macho.MachO.LC_DYLD_INFO_ONLY;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import stagcc.object.ByteReader;
import stagcc.object.ByteWriter;
import stagcc.object.DamagedFileException;

/**
 * The trie in which dyld looks up an image's exports. A node holds its symbol, if any, and then its
 * edges.
 */
public final class ExportTrie {
  /** An exported symbol, at an offset from the image's header. */
  public record Export(String name, int flags, long offset) {}

  private record Visit(int node, String prefix) {}

  private static final class Node {
    final ByteWriter symbol = new ByteWriter(0);
    final Map<String, Node> edges = new LinkedHashMap<>();
    int offset;
  }

  private static final int DYLD_INFO_FIELDS_BEFORE_EXPORTS = 8;

  private ExportTrie() {}

  /** The flags of each export of a file; throws {@link DamagedFileException}. */
  public static Map<String, Integer> read(MachOFile file) {
    Map<String, Integer> exports = new HashMap<>();
    for (MachOFile.Command command : file.commands()) {
      if (command.type() == LC_DYLD_EXPORTS_TRIE || command.type() == LC_DYLD_INFO_ONLY) {
        ByteReader body = file.body(command);
        body.skip(
            command.type() == LC_DYLD_INFO_ONLY
                ? DYLD_INFO_FIELDS_BEFORE_EXPORTS * Integer.BYTES
                : 0);
        walk(file.bytes(), body.size32(), body.size32(), exports);
      }
    }
    return exports;
  }

  private static void walk(byte[] bytes, int start, int size, Map<String, Integer> exports) {
    Deque<Visit> work = new ArrayDeque<>(size == 0 ? List.of() : List.of(new Visit(0, "")));
    Set<Integer> seen = new HashSet<>();
    while (!work.isEmpty()) {
      Visit visit = work.pop();
      DamagedFileException.require(seen.add(visit.node), "its export trie has a cycle");
      ByteReader in = new ByteReader(bytes, start + visit.node);
      int symbolSize = (int) Objects.checkIndex(in.uleb128(), size);
      if (symbolSize > 0) {
        exports.put(visit.prefix, (int) new ByteReader(bytes, in.position()).uleb128());
      }
      in.skip(symbolSize);
      for (int edges = in.u8(); edges > 0; edges--) {
        String label = in.string();
        work.push(new Visit((int) Objects.checkIndex(in.uleb128(), size), visit.prefix + label));
      }
    }
  }

  public static ByteWriter write(List<Export> exports) {
    List<Export> sorted = new ArrayList<>();
    // One character for each byte, so that an edge may end within a character of UTF-8.
    exports.forEach(
        export ->
            sorted.add(
                new Export(
                    new String(export.name.getBytes(UTF_8), ISO_8859_1),
                    export.flags,
                    export.offset)));
    sorted.sort(Comparator.comparing(Export::name));
    List<Node> nodes = new ArrayList<>();
    build(sorted, 0, nodes);
    // The offsets of nodes are LEB128 numbers within nodes, so write until none moves.
    while (true) {
      ByteWriter out = new ByteWriter();
      boolean moved = false;
      for (Node node : nodes) {
        moved |= node.offset != out.size();
        node.offset = out.size();
        out.uleb128(node.symbol.size()).bytes(node.symbol).u8(node.edges.size());
        node.edges.forEach(
            (label, child) -> out.bytes(label.getBytes(ISO_8859_1)).u8(0).uleb128(child.offset));
      }
      if (!moved) {
        return out;
      }
    }
  }

  /** The node of some sorted exports that agree in their first {@code depth} characters. */
  private static Node build(List<Export> exports, int depth, List<Node> nodes) {
    Node node = new Node();
    nodes.add(node);
    for (int from = 0, to; from < exports.size(); from = to) {
      Export first = exports.get(from);
      to = from + 1;
      if (first.name.length() == depth) {
        node.symbol.uleb128(first.flags).uleb128(first.offset);
        continue;
      }
      while (to < exports.size()
          && exports.get(to).name.charAt(depth) == first.name.charAt(depth)) {
        to++;
      }
      String last = exports.get(to - 1).name;
      int common = depth + 1;
      while (common < Math.min(first.name.length(), last.length())
          && first.name.charAt(common) == last.charAt(common)) {
        common++;
      }
      node.edges.put(
          first.name.substring(depth, common), build(exports.subList(from, to), common, nodes));
    }
    return node;
  }
}
