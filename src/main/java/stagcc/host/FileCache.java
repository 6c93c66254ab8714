package stagcc.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What was made from a file, kept between jobs: a lexed header, a library's symbol table. Values
 * are shared by threads, so they must not change.
 *
 * <p>An entry is checked against the file's inode and status-change time, which no program can set
 * back. A file that changed a moment ago is not kept, since a second edit within the same tick of
 * the file system's clock would leave that time as it is.
 */
public final class FileCache {
  private static final long CAPACITY_IN_FILE_BYTES = 48L << 20;
  private static final long SETTLE_MILLIS = 2000;

  /** Makes a value from a file. */
  public interface Loader<T> {
    T load(Path path) throws IOException;
  }

  /** These two are written out, since a record's own take milliseconds to set up in a new JVM. */
  private record Key(String name, Class<?> kind) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && kind == key.kind && name.equals(key.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  private record Entry(Map<String, Object> stamp, long size, Object value) {}

  private final Map<Key, Entry> entries = new LinkedHashMap<>(256, 0.75f, true);
  private long bytesHeld;

  /** The value of this kind for the file as it is now. */
  public <T> T get(Path path, Class<T> kind, Loader<T> loader) throws IOException {
    Map<String, Object> stamp = Files.readAttributes(path, "unix:dev,ino,size,ctime");
    Key key = new Key(path.toString(), kind);
    Entry entry = find(key);
    if (entry != null && entry.stamp.equals(stamp)) {
      return kind.cast(entry.value);
    }
    long now = System.currentTimeMillis();
    T value = loader.load(path);
    FileTime changed = (FileTime) Objects.requireNonNull(stamp.get("ctime"));
    if (now - changed.toMillis() > SETTLE_MILLIS) {
      keep(key, new Entry(stamp, (Long) Objects.requireNonNull(stamp.get("size")), value));
    }
    return value;
  }

  /** The value of this kind that is made from {@code text} alone. */
  public <T> T derive(String text, Class<T> kind, Supplier<T> maker) {
    Key key = new Key(text, kind);
    Entry entry = find(key);
    if (entry != null && entry.stamp.isEmpty()) {
      return kind.cast(entry.value);
    }
    T value = maker.get();
    keep(key, new Entry(Map.of(), text.length(), value));
    return value;
  }

  public synchronized void clear() {
    entries.clear();
    bytesHeld = 0;
  }

  private synchronized @Nullable Entry find(Key key) {
    return entries.get(key);
  }

  private synchronized void keep(Key key, Entry entry) {
    Entry old = entries.put(key, entry);
    bytesHeld += entry.size - (old == null ? 0 : old.size);
    for (Iterator<Entry> oldest = entries.values().iterator();
        bytesHeld > CAPACITY_IN_FILE_BYTES; ) {
      bytesHeld -= oldest.next().size;
      oldest.remove();
    }
  }
}
