/* Stresses searches: down a tree, along a list of keywords, for the least element, and for a repeat. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { NODES = 4000, ITEMS = 1200, TEXT = 30000, WINDOW = 48, LONGEST = 40, ROUNDS = 60 };

typedef struct Node { struct Node *left, *right; uint32_t key; } Node;

static volatile uint32_t seed = 20240229;
static uint32_t state;
static Node nodes[NODES];
static int items[ITEMS];
static char text[TEXT + 16];

static uint32_t next(void) { return (state = state * 1664525u + 1013904223u) >> 12; }

static Node *insert(Node *tree, Node *leaf) {
  if (!tree) return leaf;
  if (leaf->key < tree->key) tree->left = insert(tree->left, leaf);
  else if (leaf->key > tree->key) tree->right = insert(tree->right, leaf);
  return tree;
}

static int contains(const Node *tree, uint32_t key) {
  while (tree && tree->key != key) tree = key < tree->key ? tree->left : tree->right;
  return tree != NULL;
}

static int keyword(const char *word) {
  if (!strcmp(word, "if")) return 1;
  if (!strcmp(word, "else")) return 2;
  if (!strcmp(word, "while")) return 3;
  if (!strcmp(word, "return")) return 4;
  return strncmp(word, "struct", 6) ? 0 : 5;
}

static void selection_sort(int *a, int n) {
  for (int i = 0; i < n; i++) {
    int least = i;
    for (int j = i + 1; j < n; j++)
      if (a[j] < a[least]) least = j;
    int held = a[i];
    a[i] = a[least];
    a[least] = held;
  }
}

static int longest_repeat(const char *here) {
  int best = 0;
  for (int back = 1; back <= WINDOW; back++) {
    int length = 0;
    while (length < LONGEST && here[length] == here[length - back]) length++;
    if (length > best) best = length;
  }
  return best;
}

int main(void) {
  static const char *const words[] = {"if", "else", "while", "return", "structure", "index", "width", "rest"};
  uint32_t sum = 0;
  state = seed;
  for (int round = 0; round < ROUNDS; round++) {
    Node *tree = NULL;
    for (int i = 0; i < NODES; i++) {
      nodes[i] = (Node){.key = next() % 20000};
      tree = insert(tree, &nodes[i]);
    }
    for (int i = 0; i < 5 * NODES; i++) sum += contains(tree, next() % 20000);
    for (int i = 0; i < ITEMS; i++) items[i] = next();
    selection_sort(items, ITEMS);
    sum = sum * 31 + items[round];
    for (int used = 0; used < TEXT;) used += strlen(strcpy(text + used, words[next() % 8])) + 1;
    for (int at = 0; at < TEXT; at++) sum += keyword(text + at);
    for (int at = WINDOW; at < TEXT - LONGEST; at += 3) sum = sum * 3 + longest_repeat(text + at);
  }
  printf("%08x\n", sum);
  return 0;
}
