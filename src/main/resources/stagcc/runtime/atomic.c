/*
 * Atomic operations on objects of sizes that no instruction handles, under locks that are chosen by
 * address. The functions are exported, so that all images of a process use one set of locks. Their
 * names are also those of builtins, hence the labels.
 */

#define TEXT(x) #x
#define PREFIXED(prefix, name) TEXT(prefix) name
#define EXPORTED_AS(name) \
  __asm__(PREFIXED(__USER_LABEL_PREFIX__, name)) __attribute__((visibility("default")))

typedef __SIZE_TYPE__ size_t;

void load(size_t, void *, void *, int) EXPORTED_AS("__atomic_load");
void store(size_t, void *, void *, int) EXPORTED_AS("__atomic_store");
void exchange(size_t, void *, void *, void *, int) EXPORTED_AS("__atomic_exchange");
_Bool compare_exchange(size_t, void *, void *, void *, int, int) EXPORTED_AS("__atomic_compare_exchange");
_Bool is_lock_free(size_t, void *) EXPORTED_AS("__atomic_is_lock_free");

enum { LOCKS = 64, CACHE_LINE = 64 };

static struct {
  _Alignas(CACHE_LINE) int held;
} locks[LOCKS];

static int *lock(void *object) {
  int *held = &locks[(size_t)object / CACHE_LINE % LOCKS].held;
  while (__atomic_exchange_n(held, 1, __ATOMIC_SEQ_CST)) {
    while (__atomic_load_n(held, __ATOMIC_RELAXED)) continue;
  }
  return held;
}

static void unlock(int *held) { __atomic_store_n(held, 0, __ATOMIC_SEQ_CST); }

void load(size_t size, void *object, void *result, int order) {
  int *held = lock(object);
  __builtin_memcpy(result, object, size);
  unlock(held);
}

void store(size_t size, void *object, void *value, int order) {
  int *held = lock(object);
  __builtin_memcpy(object, value, size);
  unlock(held);
}

/* The value and the result may be one buffer. */
void exchange(size_t size, void *object, void *value, void *result, int order) {
  int *held = lock(object);
  for (size_t i = 0; i < size; i++) {
    char old = ((char *)object)[i];
    ((char *)object)[i] = ((char *)value)[i];
    ((char *)result)[i] = old;
  }
  unlock(held);
}

_Bool compare_exchange(size_t size, void *object, void *expected, void *desired, int success, int failure) {
  int *held = lock(object);
  _Bool same = __builtin_memcmp(object, expected, size) == 0;
  __builtin_memcpy(same ? object : expected, same ? desired : object, size);
  unlock(held);
  return same;
}

_Bool is_lock_free(size_t size, void *object) {
  return size <= sizeof(long) && (size & (size - 1)) == 0 && ((size_t)object & (size - 1)) == 0;
}
