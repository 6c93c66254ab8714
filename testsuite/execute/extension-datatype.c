// options: --extend=Datatype.g4
#include <assert.h>
#include <stddef.h>

datatype Tree {
  Leaf();
  Number(size_t value);
  Sum(const Tree *left, const Tree *right);
}

static size_t total(Tree subject) {
  match (subject) {
    Number(value) => return value + (subject.tag != Number_tag);
    Sum(left, right) => return total(*left) + total(*right);
    default => return 0;
  }
  return -1;
}

int main(void) {
  Tree two = Number(2), leaf = Leaf(), sum = Sum(&two, &leaf);
  assert(total(Sum(&sum, &two)) == 4);
}
