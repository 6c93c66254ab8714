/*
 * Trampolines for nested functions. No memory is ever both writable and executable: a pool's code is
 * written once, and each piece of it reads its function and its static chain from a slot that lies a
 * fixed distance further on.
 */

#pragma GCC visibility push(default)
void *mmap(void *, unsigned long, int, int, int, long);
int mprotect(void *, unsigned long, int);
void perror(const char *);
#pragma GCC visibility pop

enum { PROT_READ = 1, PROT_WRITE = 2, PROT_EXEC = 4, MAP_PRIVATE = 2 };
#ifdef __APPLE__
enum { MAP_ANONYMOUS = 0x1000 };
#else
enum { MAP_ANONYMOUS = 0x20 };
#endif

/* The code fills whole pages of any size that a target has. */
enum { DISTANCE = 1 << 16, PIECE = 16, PIECES = DISTANCE / PIECE, PROBES = 16 };

struct slot {
  void *function, *chain; /* It is free while the function is null. */
};

struct pool {
  unsigned char code[PIECES][PIECE];
  struct slot slots[PIECES];
  struct pool *next;
};

static struct pool *pools;

static const struct __attribute__((packed)) {
#ifdef __x86_64__
  unsigned char load_r10[3];
  int chain;
  unsigned char jump[2];
  int function;
} piece = {{0x4c, 0x8b, 0x15}, DISTANCE + 8 - 7, {0xff, 0x25}, DISTANCE - 13};
#else
  unsigned load_x15, load_x16, branch_x16;
} piece = {0x5800000f | (DISTANCE + 8) << 3, 0x58000010 | (DISTANCE - 4) << 3, 0xd61f0200};
#endif

static void fail(void) {
  perror("cannot make a trampoline for a nested function");
  __builtin_trap();
}

static void add_pool(void) {
  struct pool *pool = mmap(0, sizeof *pool, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pool == (void *)-1) fail();
  for (int i = 0; i < PIECES; i++) __builtin_memcpy(pool->code[i], &piece, sizeof piece);
  __builtin___clear_cache(pool->code, pool->slots);
  if (mprotect(pool, DISTANCE, PROT_READ | PROT_EXEC)) fail();
  do pool->next = __atomic_load_n(&pools, __ATOMIC_RELAXED);
  while (!__sync_bool_compare_and_swap(&pools, pool->next, pool));
}

/* A slot that has this very chain was left behind by a longjmp, and serves again. */
void *__stagcc_trampoline_open(void *function, void *chain) {
  unsigned long hash = ((unsigned long)chain + (unsigned long)function) * 0x9e3779b97f4a7c15 >> 32;
  for (;; add_pool()) {
    for (struct pool *pool = __atomic_load_n(&pools, __ATOMIC_ACQUIRE); pool; pool = pool->next) {
      for (int probe = 0; probe < PROBES; probe++) {
        unsigned long index = (hash + probe) % PIECES;
        struct slot *slot = &pool->slots[index];
        void *found = __sync_val_compare_and_swap(&slot->function, 0, function);
        if (!found || (found == function && __atomic_load_n(&slot->chain, __ATOMIC_RELAXED) == chain)) {
          __atomic_store_n(&slot->chain, chain, __ATOMIC_RELAXED);
          return pool->code[index];
        }
      }
    }
  }
}

void __stagcc_trampoline_close(void *code) {
  struct slot *slot = (struct slot *)((char *)code + DISTANCE);
  __atomic_store_n(&slot->chain, 0, __ATOMIC_RELAXED);
  __atomic_store_n(&slot->function, 0, __ATOMIC_RELEASE);
}
