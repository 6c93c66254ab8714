package stagcc.front.parse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;
import stagcc.front.preprocess.PpToken;
import stagcc.front.preprocess.Tokens;
import stagcc.grammar.CParser;
import stagcc.grammar.CParser.InitializerItemContext;
import stagcc.source.SourceMap;

/**
 * The tokens of the external declaration that is being parsed, with the types that the grammar
 * expects. A token is read, and an identifier classified, only when the parser looks at it, so both
 * happen in the scopes of that moment.
 */
public final class ParserTokens implements TokenStream {
  private final Supplier<PpToken> source;
  private final Predicate<PpToken> admit;
  private final TypedefNames typedefs;
  private final Mentions mentions;
  private final List<PpToken> buffer = new ArrayList<>();
  private Map<Token, List<PpToken>> runs = new IdentityHashMap<>();
  private final Set<Token> assumedTypes = Collections.newSetFromMap(new IdentityHashMap<>());
  private int position;

  /** Shorter lists of initializers keep a node for each number. */
  private int itemsBeforePacking = 1024;

  /** Recovery holds indexes into the buffer, which packing would move. */
  private boolean restarted;

  private @Nullable CParser replayer;

  /** Whether tokens are being read again, with the types that they were given the first time. */
  private boolean replaying;

  private @Nullable PpToken current;
  private @Nullable PpToken pinned;

  /** Each token is shown to {@code admit} once, in order; the parser sees those that it admits. */
  public ParserTokens(Tokens source, Predicate<PpToken> admit) {
    this(source::next, admit, new TypedefNames(source.names()), new Mentions());
  }

  private ParserTokens(
      Supplier<PpToken> source,
      Predicate<PpToken> admit,
      TypedefNames typedefs,
      Mentions mentions) {
    this.source = source;
    this.admit = admit;
    this.typedefs = typedefs;
    this.mentions = mentions;
  }

  /** A second stream, for declarations that are parsed out of turn. It is empty until refilled. */
  ParserTokens inSameScopes() {
    return new ParserTokens(
        () -> new PpToken(Token.EOF, SourceMap.NOWHERE, "", null), _ -> true, typedefs, mentions);
  }

  void refill(List<PpToken> declaration) {
    buffer.clear();
    buffer.addAll(declaration);
    seek(0);
  }

  Mentions mentions() {
    return mentions;
  }

  TypedefNames typedefs() {
    return typedefs;
  }

  /** The numbers and minus signs that a {@code NumberRun} token stands for. */
  public List<PpToken> numbersOf(Token run) {
    return runs.getOrDefault(run, List.of());
  }

  /** An initializer with its whole tree, even if the parser dropped that to save memory. */
  public InitializerItemContext whole(InitializerItemContext item) {
    if (!(item instanceof StockParser.DeferredItem deferred)) {
      return item;
    }
    if (replayer == null) {
      replayer = new CParser(this);
      replayer.setErrorHandler(new BailErrorStrategy());
    }
    int end = position;
    replaying = true;
    seek(deferred.firstToken);
    InitializerItemContext tree = replayer.initializerItem();
    replaying = false;
    seek(end);
    return tree;
  }

  /** Forgets the tokens that have been consumed. */
  public void startDeclaration() {
    restarted = false;
    buffer.subList(0, position).clear();
    position = 0;
    if (!runs.isEmpty() || !assumedTypes.isEmpty()) {
      runs = new IdentityHashMap<>(); // Clearing takes as long as the table was ever large.
      assumedTypes.clear();
    }
    typedefs.commit();
  }

  /** Goes back to the start of the declaration, as if nothing in it had been declared. */
  public void restart() {
    restarted = true;
    typedefs.rollBack();
    pinned = null;
    seek(0);
  }

  /** Makes the next token be classified again, after a change of scope. */
  void reclassify() {
    current = null;
  }

  /** Fixes the type of the next token, whatever the scopes say. */
  void pin(int type) {
    pinned = LT(1);
    pinned.setType(type);
  }

  /** The identifiers that error recovery takes for type names. */
  Set<Token> assumedTypes() {
    return assumedTypes;
  }

  /** The tokens read so far, for error recovery to edit. */
  public List<PpToken> buffer() {
    return buffer;
  }

  /** Makes numbers be packed even in short initializers, for a caller that shows no tree. */
  public void packAllNumbers() {
    itemsBeforePacking = 0;
  }

  /**
   * Replaces the numbers that come next, if each is a whole initializer, by one token.
   *
   * @param items how many initializers the declaration has had so far
   */
  void packNumbers(int items) {
    int end = items < itemsBeforePacking || restarted ? position : endOfNumber(position);
    if (end == position) {
      return;
    }
    int count = 1;
    while (get(end).getType() == CParser.Comma && endOfNumber(end + 1) > end + 1) {
      end = endOfNumber(end + 1);
      count++;
    }
    if (count == 1) {
      return;
    }
    List<PpToken> numbers = new ArrayList<>(end - position - (count - 1));
    for (int i = position; i < end; i++) {
      if (buffer.get(i).getType() != CParser.Comma) {
        numbers.add(buffer.get(i));
      }
    }
    PpToken run = numbers.getFirst().as(CParser.NumberRun, "<" + count + " numbers>", null);
    runs.put(run, numbers);
    buffer.subList(position + 1, end).clear();
    buffer.set(position, run);
    current = null;
  }

  /** Where the initializer that starts here ends, if it is only a number; else {@code start}. */
  private int endOfNumber(int start) {
    int number = get(start).getType() == CParser.Minus ? start + 1 : start;
    if (get(number).getType() != CParser.Number) {
      return start;
    }
    int follower = get(number + 1).getType();
    return follower == CParser.Comma || follower == CParser.RightBrace ? number + 1 : start;
  }

  @Override
  public PpToken LT(int k) {
    if (k == 1) {
      PpToken token = current;
      if (token == null) {
        token = classified(position);
        current = token;
      }
      return token;
    }
    return k > 0 ? classified(position + k - 1) : get(Math.max(0, position + k));
  }

  /** The token that was consumed last. */
  PpToken previous() {
    return buffer.get(Math.max(0, position - 1));
  }

  @Override
  public int LA(int k) {
    return LT(k).getType();
  }

  @Override
  public void consume() {
    position++;
    current = null;
  }

  @Override
  public PpToken get(int index) {
    while (index >= buffer.size()) {
      PpToken token = source.get();
      token.recognizeKeyword();
      if (admit.test(token)) {
        buffer.add(token);
      }
    }
    return buffer.get(index);
  }

  private PpToken classified(int index) {
    PpToken token = get(index);
    switch (token.getType()) {
      case CParser.Identifier, CParser.TypedefName, CParser.LabelName -> {
        if (token != pinned && !replaying) {
          mentions.add(token.name());
          boolean type =
              typedefs.contains(token.name())
                  || (!assumedTypes.isEmpty() && assumedTypes.contains(token));
          token.setType(type ? CParser.TypedefName : CParser.Identifier);
        }
      }
      case CParser.LeftBracket -> {
        retypeBefore(index, CParser.LeftBracket, CParser.AttributeOpen);
        if (token.getType() == CParser.AttributeOpen) {
          ForeignAttributes.simplify(this, index + 2);
        }
      }
      case CParser.Atomic -> retypeBefore(index, CParser.LeftParen, CParser.AtomicType);
      case CParser.Star -> retypeBefore(index, CParser.RightBracket, CParser.AnyLength);
      default -> {}
    }
    return token;
  }

  private void retypeBefore(int index, int follower, int type) {
    if (get(index + 1).getType() == follower) {
      get(index).setType(type);
    }
  }

  @Override
  public int index() {
    return position;
  }

  @Override
  public void seek(int index) {
    position = index;
    current = null;
  }

  @Override
  public int mark() {
    return 0;
  }

  @Override
  public void release(int marker) {}

  @Override
  public int size() {
    return buffer.size();
  }

  @Override
  public String getSourceName() {
    return UNKNOWN_SOURCE_NAME;
  }

  // ANTLR wants the rest only for its own messages and its own recovery, which we do not use.
  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public String getText(Interval interval) {
    return "";
  }

  @Override
  public String getText() {
    return "";
  }

  @Override
  public String getText(RuleContext context) {
    return "";
  }

  @Override
  public String getText(Token start, Token stop) {
    return "";
  }
}
