package stagcc.front.parse;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.antlr.v4.runtime.tree.ParseTree;

/**
 * The children of a parse tree's node. Most nodes have one or two, and there are millions of nodes,
 * so those two are held in fields. The list grows and shrinks only at its end.
 */
final class Children extends AbstractList<ParseTree> implements RandomAccess {
  private static final int IN_FIELDS = 2;
  private static final ParseTree[] NONE = {};

  private ParseTree first;
  private ParseTree second;
  private ParseTree[] rest = NONE;
  private int size = 1;

  Children(ParseTree only) {
    first = only;
    second = only;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public ParseTree get(int index) {
    Objects.checkIndex(index, size);
    return index == 0 ? first : index == 1 ? second : rest[index - IN_FIELDS];
  }

  @Override
  public ParseTree getFirst() {
    return get(0);
  }

  @Override
  public ParseTree getLast() {
    return get(size - 1);
  }

  @Override
  public boolean add(ParseTree child) {
    if (size == 0) {
      first = child;
    } else if (size == 1) {
      second = child;
    } else {
      if (size - IN_FIELDS == rest.length) {
        ParseTree[] larger = new ParseTree[2 * size];
        System.arraycopy(rest, 0, larger, 0, rest.length);
        rest = larger;
      }
      rest[size - IN_FIELDS] = child;
    }
    size++;
    return true;
  }

  @Override
  public ParseTree remove(int index) {
    if (index != size - 1) {
      throw new UnsupportedOperationException("only the last child can be removed");
    }
    ParseTree last = get(index);
    size--;
    return last;
  }
}
