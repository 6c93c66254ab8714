/* On arm64 Linux, gcc's objects and static glibc call a function for each atomic instruction. */

#if defined __aarch64__ && !defined __APPLE__
#define OPERATIONS(size, Type, name, order)                                              \
  Type __aarch64_cas##size##_##name(Type expected, Type desired, Type *object) {         \
    __atomic_compare_exchange_n(object, &expected, desired, 0, order, __ATOMIC_RELAXED); \
    return expected;                                                                     \
  }                                                                                      \
  Type __aarch64_swp##size##_##name(Type value, Type *object) {                          \
    return __atomic_exchange_n(object, value, order);                                    \
  }                                                                                      \
  Type __aarch64_ldadd##size##_##name(Type value, Type *object) {                        \
    return __atomic_fetch_add(object, value, order);                                     \
  }                                                                                      \
  Type __aarch64_ldclr##size##_##name(Type value, Type *object) {                        \
    return __atomic_fetch_and(object, ~value, order);                                    \
  }                                                                                      \
  Type __aarch64_ldeor##size##_##name(Type value, Type *object) {                        \
    return __atomic_fetch_xor(object, value, order);                                     \
  }                                                                                      \
  Type __aarch64_ldset##size##_##name(Type value, Type *object) {                        \
    return __atomic_fetch_or(object, value, order);                                      \
  }

#define ORDERS(size, Type)                          \
  OPERATIONS(size, Type, relax, __ATOMIC_RELAXED)   \
  OPERATIONS(size, Type, acq, __ATOMIC_ACQUIRE)     \
  OPERATIONS(size, Type, rel, __ATOMIC_RELEASE)     \
  OPERATIONS(size, Type, acq_rel, __ATOMIC_ACQ_REL) \
  OPERATIONS(size, Type, sync, __ATOMIC_SEQ_CST)

ORDERS(1, unsigned char)
ORDERS(2, unsigned short)
ORDERS(4, unsigned)
ORDERS(8, unsigned long)
#endif
