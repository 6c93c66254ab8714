/* Makes instructions that were just written visible to the processor. x86-64 does so by itself. */

#ifdef __APPLE__
__attribute__((visibility("default"))) void sys_icache_invalidate(void *, unsigned long);
#endif

void __clear_cache(void *start, void *end) {
#if defined __aarch64__ && defined __APPLE__
  sys_icache_invalidate(start, (char *)end - (char *)start);
#elif defined __aarch64__
  unsigned long geometry, first = (unsigned long)start, last = (unsigned long)end;
  __asm__ volatile("mrs %0, ctr_el0" : "=r"(geometry));
  unsigned long data_line = 4ul << (geometry >> 16 & 15), code_line = 4ul << (geometry & 15);
  for (unsigned long at = first & -data_line; at < last; at += data_line) {
    __asm__ volatile("dc cvau, %0" : : "r"(at) : "memory");
  }
  __asm__ volatile("dsb ish" : : : "memory");
  for (unsigned long at = first & -code_line; at < last; at += code_line) {
    __asm__ volatile("ic ivau, %0" : : "r"(at) : "memory");
  }
  __asm__ volatile("dsb ish\n\tisb" : : : "memory");
#endif
}
