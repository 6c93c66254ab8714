package stagcc.ir.gimple;

/** The ordering of an atomic operation. The ordinals are the values of {@code __ATOMIC_*}. */
public enum MemoryOrder {
  RELAXED,
  CONSUME,
  ACQUIRE,
  RELEASE,
  ACQUIRE_RELEASE,
  SEQUENTIAL
}
