/* Runs a Mach-O executable on Linux, for tests: `loader PROGRAM ARGUMENTS...`.
   It does what dyld does with chained fixups, and binds libSystem to glibc through libsystem.c.
   It proves code and fixups, and says nothing of whether macOS would accept the file. */
#define _GNU_SOURCE
#include <libgen.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LC_LOAD_DYLIB = 0xc, LC_LOAD_WEAK_DYLIB = 0x18, LC_SEGMENT_64 = 0x19, LC_RPATH = 0x1c,
       LC_MAIN = 0x28, LC_DYLD_EXPORTS_TRIE = 0x33, LC_DYLD_CHAINED_FIXUPS = 0x34 };
enum { S_MOD_INIT_FUNC_POINTERS = 9, S_MOD_TERM_FUNC_POINTERS = 10, S_THREAD_LOCAL_REGULAR = 0x11,
       S_THREAD_LOCAL_ZEROFILL = 0x12, S_THREAD_LOCAL_VARIABLES = 0x13, S_INIT_FUNC_OFFSETS = 0x16 };
enum { MH_HAS_TLV_DESCRIPTORS = 0x800000, PTR_64_OFFSET = 6, PAGE_START_NONE = 0xffff,
       EXPORT_ABSOLUTE = 2, EXPORT_WEAK = 4, WEAK_LOOKUP = -3, MOST = 64, LARGEST_PAGE = 1 << 16 };

struct header { uint32_t magic, cpu, subtype, type, count, size, flags, reserved; };
struct command { uint32_t type, size, first, second; };
struct segment { uint32_t type, size; char name[16]; uint64_t address, length, offset, stored;
                 uint32_t most, protection, sections, flags; };
struct section { char name[16], segment[16]; uint64_t address, size;
                 uint32_t offset, alignment, relocations, count, flags, reserved[3]; };
struct fixups { uint32_t version, starts, imports, names, count, format; };
struct starts { uint32_t size; uint16_t page_size, format; uint64_t offset; uint32_t limit;
                uint16_t pages, first[]; };
struct descriptor { void *thunk; struct image *image; uint64_t offset; };

struct image {
  const char *path;
  uint8_t *file, *base, *trie, *fixups, *thread_start, *thread_end;
  uint64_t preferred, entry;
  struct segment *segments[MOST];
  struct image *libraries[MOST]; /* Null stands for libSystem. */
  int segment_count, library_count, initialized;
};

static struct image images[MOST];
static int image_count, path_count;
static const char *run_paths[MOST];

void *libsystem(const char *name);

static void fail(const char *what, const char *name) {
  fprintf(stderr, "loader: %s: %s\n", what, name);
  _exit(127);
}

static uint64_t uleb(uint8_t **at) {
  uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    value |= (uint64_t)(**at & 0x7f) << shift;
    if (*(*at)++ < 0x80) return value;
  }
}

static uint8_t *slid(struct image *image, uint64_t address) {
  return image->base + (address - image->preferred);
}

static void *exported(struct image *image, const char *name, uint64_t *flags) {
  for (uint8_t *node = image->trie; node;) {
    uint64_t size = uleb(&node);
    if (!*name && size) {
      *flags = uleb(&node);
      return ((*flags & 3) == EXPORT_ABSOLUTE ? NULL : image->base) + uleb(&node);
    }
    uint8_t *edge = node + size;
    node = NULL;
    for (int edges = *edge++; edges > 0 && !node; edges--) {
      size_t length = strlen((char *)edge);
      int matches = !strncmp(name, (char *)edge, length);
      edge += length + 1;
      uint64_t child = uleb(&edge);
      if (matches) node = image->trie + child, name += length;
    }
  }
  return NULL;
}

/* A positive ordinal names one library. The others search all images, a strong definition first. */
static void *lookup(struct image *image, int ordinal, const char *name) {
  uint64_t flags;
  if (ordinal > 0) {
    struct image *library = image->libraries[ordinal - 1];
    return library ? exported(library, name, &flags) : libsystem(name);
  }
  void *weak = NULL;
  for (int i = 0; i < image_count; i++) {
    void *found = exported(&images[i], name, &flags);
    if (found && (ordinal != WEAK_LOOKUP || !(flags & EXPORT_WEAK))) return found;
    if (!weak) weak = found;
  }
  return weak ? weak : libsystem(name);
}

static uint64_t bind(struct image *image, uint32_t index) {
  struct fixups *table = (struct fixups *)image->fixups;
  uint32_t *entry = (uint32_t *)(image->fixups + table->imports) + (index << (table->format - 1));
  int wide = table->format == 3;
  const char *name = (char *)image->fixups + table->names + (wide ? entry[1] : entry[0] >> 9);
  void *found = lookup(image, wide ? (int16_t)entry[0] : (int8_t)entry[0], name);
  if (!found && !(entry[0] >> (wide ? 16 : 8) & 1)) fail("symbol not found", name);
  int64_t addend = table->format == 2 ? (int32_t)entry[1] : 0;
  if (wide) memcpy(&addend, entry + 2, sizeof addend);
  return (uint64_t)found + addend;
}

static void fix_chain(struct image *image, uint8_t *at, int format) {
  for (uint64_t raw, value;; at += (raw >> 51 & 0xfff) * 4) {
    memcpy(&raw, at, sizeof raw);
    uint64_t target = (raw & 0xfffffffff) + (format == PTR_64_OFFSET ? image->preferred : 0);
    value = raw >> 63 ? bind(image, raw & 0xffffff) + (raw >> 24 & 0xff)
                      : (uint64_t)slid(image, target) | (raw >> 36 & 0xff) << 56;
    memcpy(at, &value, sizeof value);
    if (!(raw >> 51 & 0xfff)) return;
  }
}

static void fix(struct image *image) {
  if (!image->fixups) fail("no chained fixups", image->path);
  uint32_t *table = (uint32_t *)(image->fixups + ((struct fixups *)image->fixups)->starts);
  for (uint32_t i = 1; i <= table[0]; i++) {
    struct starts *starts = (struct starts *)((uint8_t *)table + table[i]);
    for (int page = 0; table[i] && page < starts->pages; page++)
      if (starts->first[page] != PAGE_START_NONE)
        fix_chain(image, image->base + starts->offset + page * starts->page_size + starts->first[page],
                  starts->format);
  }
}

#define EACH_SECTION(image, s)                                                        \
  for (int n = 0; n < (image)->segment_count; n++)                                    \
    for (struct section *s = (struct section *)((image)->segments[n] + 1),            \
                        *end = s + (image)->segments[n]->sections; s < end; s++)

static void prepare(struct image *image) {
  EACH_SECTION(image, s) {
    int type = s->flags & 0xff;
    uint8_t *start = slid(image, s->address);
    if (type == S_THREAD_LOCAL_REGULAR || type == S_THREAD_LOCAL_ZEROFILL) {
      if (!image->thread_start) image->thread_start = start;
      image->thread_end = start + s->size;
    }
    if (type == S_THREAD_LOCAL_VARIABLES && ((struct header *)image->file)->flags & MH_HAS_TLV_DESCRIPTORS)
      for (struct descriptor *d = (void *)start; (uint8_t *)d < start + s->size; d++) d->image = image;
  }
  for (int i = 0; i < image->segment_count; i++) {
    struct segment *segment = image->segments[i];
    uint8_t *start = slid(image, segment->address);
    __builtin___clear_cache((char *)start, (char *)start + segment->stored);
    mprotect(start, segment->length, segment->flags & 0x10 ? PROT_READ : segment->protection);
  }
}

/* What the thunk of a thread-local variable calls, with every register saved. */
void *thread_local_address(struct descriptor *descriptor) {
  static __thread uint8_t *blocks[MOST];
  struct image *image = descriptor->image;
  uint8_t **block = &blocks[image - images];
  size_t size = image->thread_end - image->thread_start;
  if (!*block) *block = memcpy(valloc(size + 1), image->thread_start, size);
  return *block + descriptor->offset;
}

static void initialize(struct image *image, int argc, char **argv) {
  if (!image || image->initialized++) return;
  for (int i = 0; i < image->library_count; i++) initialize(image->libraries[i], argc, argv);
  EACH_SECTION(image, s) {
    int type = s->flags & 0xff;
    uint8_t *start = slid(image, s->address);
    for (uint8_t *at = start; at < start + s->size; at += type == S_INIT_FUNC_OFFSETS ? 4 : 8) {
      typedef void initializer(int, char **, char **);
      if (type == S_INIT_FUNC_OFFSETS) ((initializer *)(image->base + *(uint32_t *)at))(argc, argv, environ);
      else if (type == S_MOD_INIT_FUNC_POINTERS) (*(initializer **)at)(argc, argv, environ);
      else if (type == S_MOD_TERM_FUNC_POINTERS) atexit(*(void (**)(void))at);
      else break;
    }
  }
}

static const char *expand(const char *path, struct image *user) {
  char *result = NULL;
  const char *rest = strchrnul(path, '/');
  if (!strncmp(path, "@rpath", 6)) {
    for (int i = 0; i < path_count; i++)
      if (asprintf(&result, "%s%s", run_paths[i], rest) > 0 && !access(result, R_OK)) return result;
  } else if (*path == '@') {
    const char *anchor = !strncmp(path, "@loader_path", 12) ? user->path : images[0].path;
    if (asprintf(&result, "%s%s", dirname(strdup(anchor)), rest) > 0) return result;
  }
  return path;
}

static void map(struct image *image) {
  struct segment *last = image->segments[image->segment_count - 1];
  image->preferred = image->segments[0]->address;
  uint8_t *room = mmap(NULL, last->address + last->length - image->preferred + LARGEST_PAGE,
                       PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED) fail("cannot map", image->path);
  image->base = room + (-(uintptr_t)room & (LARGEST_PAGE - 1));
  for (int i = 0; i < image->segment_count; i++)
    memcpy(slid(image, image->segments[i]->address), image->file + image->segments[i]->offset,
           image->segments[i]->stored);
}

static struct image *load(const char *path) {
  if (!strncmp(path, "/usr/lib/libSystem", 18)) return NULL;
  for (int i = 0; i < image_count; i++)
    if (!strcmp(images[i].path, path)) return &images[i];
  struct image *image = &images[image_count++];
  image->path = path;
  FILE *in = fopen(path, "rb");
  if (!in || fseek(in, 0, SEEK_END)) fail("cannot read", path);
  image->file = mmap(NULL, ftell(in), PROT_READ, MAP_PRIVATE, fileno(in), 0);
  fclose(in);
  struct header *header = (struct header *)image->file;
  if (header == MAP_FAILED || header->magic != 0xfeedfacf) fail("not Mach-O", path);

  const char *needed[MOST];
  uint8_t *at = (uint8_t *)(header + 1);
  for (uint32_t i = 0; i < header->count; i++, at += ((struct command *)at)->size) {
    struct command *command = (struct command *)at;
    switch (command->type & 0x7fffffff) {
      case LC_SEGMENT_64:
        if (((struct segment *)at)->protection) image->segments[image->segment_count++] = (void *)at;
        break;
      case LC_LOAD_DYLIB: case LC_LOAD_WEAK_DYLIB: needed[image->library_count++] = (char *)at + command->first; break;
      case LC_RPATH: run_paths[path_count++] = expand((char *)at + command->first, image); break;
      case LC_MAIN: image->entry = command->first; break;
      case LC_DYLD_EXPORTS_TRIE: image->trie = command->second ? image->file + command->first : NULL; break;
      case LC_DYLD_CHAINED_FIXUPS: image->fixups = image->file + command->first; break;
    }
  }
  map(image);
  for (int i = 0; i < image->library_count; i++) image->libraries[i] = load(expand(needed[i], image));
  return image;
}

int main(int argc, char **argv) {
  if (argc < 2) fail("usage", "loader PROGRAM ARGUMENTS...");
  struct image *program = load(argv[1]);
  for (int i = 0; i < image_count; i++) fix(&images[i]);
  for (int i = 0; i < image_count; i++) prepare(&images[i]);
  initialize(program, argc - 1, argv + 1);
  exit(((int (*)(int, char **, char **))(program->base + program->entry))(argc - 1, argv + 1, environ));
}
