package stagcc.linker.common;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import stagcc.object.ByteWriter;

/** Hashes an output in pieces, in parallel. */
public final class Digests {
  private static final int CHUNK = 1 << 18;

  private Digests() {}

  /** The digest of each piece of the first {@code length} bytes, one after another. */
  public static byte[] ofPieces(String algorithm, byte[] bytes, int length, int pieceSize) {
    List<Integer> starts = new ArrayList<>();
    for (long start = 0; start < length; start += CHUNK) {
      starts.add((int) start);
    }
    ByteWriter out = new ByteWriter();
    LinkContext.workers(length)
        .map(
            starts,
            start -> {
              MessageDigest digest = named(algorithm);
              ByteWriter hashes = new ByteWriter();
              for (int at = start; at - start < CHUNK && at < length; at += pieceSize) {
                digest.update(bytes, at, Math.min(pieceSize, length - at));
                hashes.bytes(digest.digest());
              }
              return hashes;
            })
        .forEach(out::bytes);
    return out.toArray();
  }

  /** A digest that identifies a whole file: that of its pieces' digests. */
  public static byte[] identity(String algorithm, byte[] bytes) {
    return named(algorithm).digest(ofPieces(algorithm, bytes, bytes.length, CHUNK));
  }

  private static MessageDigest named(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException missing) {
      throw new IllegalStateException(missing);
    }
  }
}
