package stagcc.linker.common;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import stagcc.object.DamagedFileException;
import stagcc.object.archive.Archive;
import stagcc.object.archive.ArchiveWriter;

/** An archive whose members are parsed when first wanted, and then kept for later links. */
public final class StaticLibrary<T> {
  private final Archive archive;
  private final Function<byte[], T> parser;
  private final AtomicReferenceArray<T> parsed;
  private final Map<String, Archive.Member> index;

  /** Takes an archive, and makes the index that it may lack. */
  public StaticLibrary(Archive archive, Function<byte[], T> parser) {
    this.archive = archive;
    this.parser = parser;
    parsed = new AtomicReferenceArray<>(archive.members().size());
    index = archive.index();
    for (Archive.Member member :
        archive.hasIndex() || archive.isThin() ? List.<Archive.Member>of() : archive.members()) {
      ArchiveWriter.definedSymbols(archive.storedContent(member))
          .forEach(name -> index.putIfAbsent(name, member));
    }
    DamagedFileException.require(
        archive.hasIndex() || !archive.isThin() || archive.members().isEmpty(),
        "the archive has no index; run ranlib to add one");
    // A reference without a version binds to the default one.
    for (String name : index.keySet().stream().filter(key -> key.contains("@@")).toList()) {
      index.putIfAbsent(name.substring(0, name.indexOf('@')), requireNonNull(index.get(name)));
    }
  }

  public List<Archive.Member> members() {
    return archive.members();
  }

  public Archive.@Nullable Member find(String symbol) {
    return index.get(symbol);
  }

  /** How messages name a member of the archive called {@code name}. */
  public static String describe(String name, Archive.Member member) {
    return name + "(" + member.name() + ")";
  }

  /** A member of this archive, which the link knows as {@code name}. */
  public T load(Archive.Member member, String name, LinkContext context) {
    T value = parsed.getAcquire(member.number());
    if (value == null) {
      value =
          context.guard(
              describe(name, member),
              () -> parser.apply(archive.content(member, context.invocation().resolve(name))));
      if (!archive.isThin()) {
        parsed.setRelease(member.number(), value);
      }
    }
    return value;
  }
}
