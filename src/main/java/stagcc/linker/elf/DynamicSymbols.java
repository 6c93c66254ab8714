package stagcc.linker.elf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static stagcc.object.elf.Elf.DT_GNU_HASH;
import static stagcc.object.elf.Elf.DT_HASH;
import static stagcc.object.elf.Elf.DT_SYMTAB;
import static stagcc.object.elf.Elf.DT_VERDEF;
import static stagcc.object.elf.Elf.DT_VERNEED;
import static stagcc.object.elf.Elf.DT_VERSYM;
import static stagcc.object.elf.Elf.SHF_ALLOC;
import static stagcc.object.elf.Elf.SHT_DYNSYM;
import static stagcc.object.elf.Elf.SHT_GNU_HASH;
import static stagcc.object.elf.Elf.SHT_GNU_VERDEF;
import static stagcc.object.elf.Elf.SHT_GNU_VERNEED;
import static stagcc.object.elf.Elf.SHT_GNU_VERSYM;
import static stagcc.object.elf.Elf.SHT_HASH;
import static stagcc.object.elf.Elf.SYMBOL_SIZE;
import static stagcc.object.elf.Elf.VER_FLG_BASE;
import static stagcc.object.elf.Elf.VER_NDX_GLOBAL;
import static stagcc.object.elf.Elf.VER_NDX_LOCAL;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import stagcc.linker.elf.input.ElfOptions;
import stagcc.linker.elf.input.ElfOptions.Switch;
import stagcc.object.ByteWriter;
import stagcc.object.StringTable;

/** The symbols that the loader sees: {@code .dynsym}, its hash tables, and its versions. */
final class DynamicSymbols {
  private static final int SYMBOLS_PER_BUCKET = 4;
  private static final int BLOOM_BITS_PER_SYMBOL = 12;
  private static final int BLOOM_SHIFT = 26;
  private static final int GNU_HASH_SEED = 5381;
  private static final int GNU_HASH_FACTOR = 33;
  private static final int SYSV_HASH_TOP = 0xf0000000;
  private static final int SYSV_HASH_FOLD = 24;
  private static final int VERDEF_SIZE = 20;
  private static final int VERDAUX_SIZE = 8;
  private static final int VERNEED_SIZE = 16;

  private record Hashed(LinkSymbol symbol, int hash) {}

  private final Link link;
  private final StringTable strings;
  private final List<LinkSymbol> symbols = new ArrayList<>();
  private final InputSection table =
      InputSection.synthetic(".dynsym", SHT_DYNSYM, SHF_ALLOC, Long.BYTES, SYMBOL_SIZE);

  /** The other sections, by the tag that points to each. */
  private final Map<Integer, InputSection> tagged = new LinkedHashMap<>();

  private int definedVersions;
  private int neededFiles;

  DynamicSymbols(Link link, SymbolEntries entries, StringTable strings) {
    this.link = link;
    this.strings = strings;
    List<Hashed> hashed = new ArrayList<>();
    for (LinkSymbol symbol : link.symbols().all()) {
      if (symbol.exported || (symbol.addressIsStub && symbol.needsDynamicEntry)) {
        hashed.add(new Hashed(symbol, gnuHash(symbol.plainName())));
      } else if (symbol.needsDynamicEntry) {
        symbols.add(symbol);
      }
    }
    int buckets = hashed.size() / SYMBOLS_PER_BUCKET + 1;
    hashed.sort(Comparator.comparingInt(entry -> Integer.remainderUnsigned(entry.hash, buckets)));
    hashed.forEach(entry -> symbols.add(entry.symbol));
    int[] names = new int[symbols.size()];
    for (int i = 0; i < names.length; i++) {
      symbols.get(i).number = i + 1;
      names[i] = strings.add(symbols.get(i).plainName());
    }
    tagged.put(
        DT_SYMTAB,
        table.madeBy(
            (names.length + 1L) * SYMBOL_SIZE,
            () -> {
              ByteWriter out = new ByteWriter((int) table.size).zeros(SYMBOL_SIZE);
              for (int i = 0; i < names.length; i++) {
                entries.dynamicEntry(symbols.get(i)).write(out, names[i]);
              }
              return out;
            }));
    if (link.options().has(Switch.SYSV_HASH)) {
      add(DT_HASH, ".hash", SHT_HASH, Integer.BYTES, sysvTable());
    }
    if (!link.options().has(Switch.NO_GNU_HASH)) {
      add(DT_GNU_HASH, ".gnu.hash", SHT_GNU_HASH, 0, gnuTable(hashed, buckets));
    }
    addVersions();
  }

  InputSection table() {
    return table;
  }

  Map<Integer, InputSection> tagged() {
    return tagged;
  }

  int definedVersions() {
    return definedVersions;
  }

  int neededFiles() {
    return neededFiles;
  }

  /** Fills in the header fields that name other sections. */
  void linkHeaders(InputSection stringSection) {
    tagged.forEach(
        (tag, section) -> {
          section.output().link =
              tag == DT_SYMTAB || tag == DT_VERDEF || tag == DT_VERNEED ? stringSection : table;
          section.output().info =
              tag == DT_SYMTAB
                  ? 1
                  : tag == DT_VERDEF ? definedVersions : tag == DT_VERNEED ? neededFiles : 0;
        });
  }

  private void add(int tag, String name, int type, int entrySize, ByteWriter content) {
    tagged.put(
        tag,
        InputSection.synthetic(
                name, type, SHF_ALLOC, entrySize == 0 ? Long.BYTES : entrySize, entrySize)
            .holding(content));
  }

  private static int gnuHash(String name) {
    int hash = GNU_HASH_SEED;
    for (byte value : name.getBytes(UTF_8)) {
      hash = hash * GNU_HASH_FACTOR + Byte.toUnsignedInt(value);
    }
    return hash;
  }

  private static int sysvHash(String name) {
    int hash = 0;
    for (byte value : name.getBytes(UTF_8)) {
      hash = (hash << 4) + Byte.toUnsignedInt(value);
      hash = (hash ^ (hash & SYSV_HASH_TOP) >>> SYSV_HASH_FOLD) & ~SYSV_HASH_TOP;
    }
    return hash;
  }

  /**
   * A Bloom filter, the first symbol of each bucket, and the hashes, of which a bucket's last is
   * odd.
   */
  private ByteWriter gnuTable(List<Hashed> hashed, int buckets) {
    int first = symbols.size() - hashed.size() + 1;
    long[] bloom =
        new long[Integer.highestOneBit(hashed.size() * BLOOM_BITS_PER_SYMBOL / Long.SIZE * 2 + 1)];
    int[] starts = new int[buckets];
    ByteWriter chains = new ByteWriter();
    for (int i = 0; i < hashed.size(); i++) {
      int hash = hashed.get(i).hash;
      int bucket = Integer.remainderUnsigned(hash, buckets);
      bloom[Integer.divideUnsigned(hash, Long.SIZE) & bloom.length - 1] |=
          1L << hash | 1L << (hash >>> BLOOM_SHIFT);
      starts[bucket] = starts[bucket] == 0 ? first + i : starts[bucket];
      boolean last =
          i + 1 == hashed.size()
              || Integer.remainderUnsigned(hashed.get(i + 1).hash, buckets) != bucket;
      chains.u32(last ? hash | 1 : hash & ~1);
    }
    ByteWriter out = new ByteWriter().u32(buckets).u32(first).u32(bloom.length).u32(BLOOM_SHIFT);
    for (long word : bloom) {
      out.u64(word);
    }
    for (int start : starts) {
      out.u32(start);
    }
    return out.bytes(chains);
  }

  private ByteWriter sysvTable() {
    int[] heads = new int[symbols.size() + 1];
    ByteWriter chains = new ByteWriter().u32(0);
    for (LinkSymbol symbol : symbols) {
      int bucket = sysvHash(symbol.plainName()) % heads.length;
      chains.u32(heads[bucket]);
      heads[bucket] = symbol.number;
    }
    ByteWriter out = new ByteWriter().u32(heads.length).u32(heads.length);
    for (int head : heads) {
      out.u32(head);
    }
    return out.bytes(chains);
  }

  private void addVersions() {
    ByteWriter definitions = defineVersions();
    Map<SharedFile, Map<String, Integer>> needs = new LinkedHashMap<>();
    int next = Math.max(definedVersions, VER_NDX_GLOBAL) + 1;
    ByteWriter indices = new ByteWriter().u16(VER_NDX_LOCAL);
    for (LinkSymbol symbol : symbols) {
      if (symbol.library != null && symbol.export != null && !symbol.export.version().isEmpty()) {
        Map<String, Integer> versions =
            needs.computeIfAbsent(symbol.library, _ -> new LinkedHashMap<>());
        next += versions.putIfAbsent(symbol.export.version(), next) == null ? 1 : 0;
        indices.u16(requireNonNull(versions.get(symbol.export.version())));
      } else {
        indices.u16(symbol.versionIndex);
      }
    }
    if (definedVersions > 0 || !needs.isEmpty()) {
      add(DT_VERSYM, ".gnu.version", SHT_GNU_VERSYM, Short.BYTES, indices);
    }
    if (definedVersions > 0) {
      add(DT_VERDEF, ".gnu.version_d", SHT_GNU_VERDEF, 0, definitions);
    }
    if (!needs.isEmpty()) {
      add(DT_VERNEED, ".gnu.version_r", SHT_GNU_VERNEED, 0, needVersions(needs));
    }
  }

  private ByteWriter defineVersions() {
    ElfOptions options = link.options();
    Map<String, List<String>> nodes = new LinkedHashMap<>();
    options.versions.forEach(node -> nodes.putIfAbsent(node.name(), node.parents()));
    nodes.remove("");
    ByteWriter out = new ByteWriter();
    if (nodes.isEmpty()) {
      return out;
    }
    List<List<String>> all = new ArrayList<>();
    all.add(
        List.of(
            options.soname.isEmpty()
                ? options.output.substring(options.output.lastIndexOf('/') + 1)
                : options.soname));
    nodes.forEach(
        (name, parents) -> all.add(Stream.concat(Stream.of(name), parents.stream()).toList()));
    for (List<String> names : all) {
      out.u16(1)
          .u16(definedVersions == 0 ? VER_FLG_BASE : 0)
          .u16(++definedVersions)
          .u16(names.size())
          .u32(sysvHash(names.getFirst()))
          .u32(VERDEF_SIZE);
      out.u32(definedVersions == all.size() ? 0 : VERDEF_SIZE + (long) names.size() * VERDAUX_SIZE);
      for (int i = 0; i < names.size(); i++) {
        out.u32(strings.intern(names.get(i))).u32(i + 1 < names.size() ? VERDAUX_SIZE : 0);
      }
    }
    return out;
  }

  private ByteWriter needVersions(Map<SharedFile, Map<String, Integer>> needs) {
    ByteWriter out = new ByteWriter();
    needs.forEach(
        (file, versions) -> {
          out.u16(1)
              .u16(versions.size())
              .u32(strings.intern(file.soname))
              .u32(VERNEED_SIZE)
              .u32(++neededFiles == needs.size() ? 0 : (versions.size() + 1L) * VERNEED_SIZE);
          versions.forEach(
              (name, index) ->
                  out.u32(sysvHash(name))
                      .u16(0)
                      .u16(index)
                      .u32(strings.intern(name))
                      .u32(VERNEED_SIZE));
          out.patch32(out.size() - Integer.BYTES, 0);
        });
    return out;
  }
}
