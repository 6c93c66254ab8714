package stagcc.front.preprocess;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import stagcc.grammar.PreprocessorLexer;

/** A lexed file as one translation unit sees it: with locations, and with that unit's names. */
final class Inclusion {
  final LexedFile file;
  private final int base;
  private final Names names;
  private final @Nullable Name[] nameOfSpelling;

  Inclusion(LexedFile file, int base, Names names) {
    this.file = file;
    this.base = base;
    this.names = names;
    nameOfSpelling = new Name[file.spellings.length];
  }

  int location(int index) {
    return base + file.offsets[index];
  }

  Name name(int index) {
    int spelling = file.spellingOf[index];
    Name name = nameOfSpelling[spelling];
    if (name == null) {
      name = names.intern(file.spellings[spelling], file.hashes[spelling]);
      nameOfSpelling[spelling] = name;
    }
    return name;
  }

  PpToken token(int index) {
    int type = file.types[index];
    Name name = type == PreprocessorLexer.Identifier ? name(index) : null;
    PpToken token = new PpToken(type, location(index), file.text(index), name);
    token.flags = file.flags[index];
    return token;
  }

  List<PpToken> tokens(int start, int end) {
    List<PpToken> tokens = new ArrayList<>(end - start + 1);
    for (int index = start; index < end; index++) {
      tokens.add(token(index));
    }
    return tokens;
  }
}
