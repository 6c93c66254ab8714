/*
 * The thin client. bin/stagcc runs it as `client LAUNCHER JAR TOOL ARGUMENT...`. It hands the job to
 * the resident server, starting one if there is none, and does for the server what only the calling
 * process can. Whenever that cannot work, the launcher runs the job in a JVM of its own.
 *
 * Connection.java describes the protocol.
 */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { LAUNCHER = 1, JAR, TOOL, FIRST_ARGUMENT };
enum { BACKLOG = 256, HIGHEST_INHERITED_DESCRIPTOR = 1023, CANNOT_EXECUTE = 126 };

typedef struct {
  char *bytes;
  size_t size, capacity;
} Buffer;

static char **arguments;

static char *extend(Buffer *buffer, size_t more) {
  if (buffer->size + more >= buffer->capacity) {
    buffer->capacity = 2 * (buffer->size + more) + BUFSIZ;
    buffer->bytes = realloc(buffer->bytes, buffer->capacity);
    if (!buffer->bytes) {
      perror("stagcc");
      exit(1);
    }
  }
  buffer->size += more;
  return buffer->bytes + buffer->size - more;
}

static void put_number(Buffer *buffer, uint32_t number) {
  uint32_t big_endian = __builtin_bswap32(number);
  memcpy(extend(buffer, sizeof number), &big_endian, sizeof number);
}

static void put_bytes(Buffer *buffer, const char *bytes, size_t size) {
  put_number(buffer, size);
  if (size > 0) memcpy(extend(buffer, size), bytes, size);
}

static void put_list(Buffer *buffer, char **texts) {
  size_t count = 0;
  while (texts[count]) count++;
  put_number(buffer, count);
  for (size_t i = 0; i < count; i++) put_bytes(buffer, texts[i], strlen(texts[i]));
}

/* These three return 0, or the number of an error. */

static int write_all(int descriptor, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(descriptor, bytes, size);
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (written > 0) bytes += written, size -= written;
  }
  return 0;
}

static int read_up_to(size_t most, int descriptor, Buffer *buffer) {
  for (;;) {
    size_t wanted = most - buffer->size < BUFSIZ ? most - buffer->size : BUFSIZ;
    ssize_t count = read(descriptor, extend(buffer, wanted), wanted);
    buffer->size -= wanted - (count > 0 ? count : 0);
    if (count == 0 || (count < 0 && errno != EINTR)) return count == 0 ? 0 : errno;
  }
}

/* Reads a file, and leaves a pipe's bytes to be read again in case the server should die. */
static int read_file(const char *name, size_t most, Buffer *content) {
  int number = -1;
  if (strcmp(name, "-") == 0 || strcmp(name, "/dev/stdin") == 0) number = STDIN_FILENO;
  sscanf(name, "/dev/fd/%d", &number);
  int descriptor = number >= 0 ? number : open(name, O_RDONLY | O_CLOEXEC);
  int error = descriptor < 0 ? errno : read_up_to(most, descriptor, content);
  FILE *copy = number >= 0 && !error ? tmpfile() : NULL;
  if (copy && write_all(fileno(copy), content->bytes, content->size) == 0) {
    lseek(fileno(copy), 0, SEEK_SET);
    dup2(fileno(copy), number);
  }
  if (copy) fclose(copy);
  return error;
}

static _Noreturn void run_alone(void) {
  setenv("STAGCC_SERVER", "off", 1);
  setenv("STAGCC_TOOL", arguments[TOOL], 1);
  arguments[TOOL] = arguments[LAUNCHER];
  execv(arguments[TOOL], arguments + TOOL);
  perror(arguments[TOOL]);
  exit(1);
}

static void get(FILE *server, void *bytes, size_t size) {
  if (fread(bytes, 1, size, server) != size) run_alone();
}

static uint32_t get_number(FILE *server) {
  uint32_t big_endian;
  get(server, &big_endian, sizeof big_endian);
  return __builtin_bswap32(big_endian);
}

/* The bytes are followed by a zero. */
static Buffer get_bytes(FILE *server) {
  Buffer buffer = {0};
  size_t size = get_number(server);
  get(server, extend(&buffer, size), size);
  buffer.bytes[size] = 0;
  return buffer;
}

static void send_all(FILE *server, const Buffer *message) {
  for (size_t sent = 0; sent < message->size;) {
    ssize_t count = send(fileno(server), message->bytes + sent, message->size - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) run_alone();
    if (count > 0) sent += count;
  }
}

static void answer(FILE *server, int error, Buffer content) {
  Buffer message = {0};
  const char *reason = error ? strerror(error) : "";
  put_bytes(&message, reason, strlen(reason));
  put_bytes(&message, content.bytes, content.size);
  send_all(server, &message);
}

/* One server for each user, each build of stagcc, and each view of the file system. */
static int name_socket(struct sockaddr_un *address) {
  char directory[sizeof address->sun_path], view[64] = "";
  const char *runtime = getenv("XDG_RUNTIME_DIR");
  struct stat own, jar, root;
  snprintf(directory, sizeof directory, "%s/stagcc-%u", runtime && *runtime == '/' ? runtime : "/tmp", geteuid());
  if (lstat(directory, &own) != 0) mkdir(directory, S_IRWXU);
  if (lstat(directory, &own) != 0 || !S_ISDIR(own.st_mode) || own.st_uid != geteuid() ||
      own.st_mode & (S_IRWXG | S_IRWXO) || stat(arguments[JAR], &jar) != 0 || stat("/", &root) != 0) {
    return 0;
  }
  uint64_t hash = readlink("/proc/self/ns/mnt", view, sizeof view - 1);
#ifdef __APPLE__
  struct timespec changed = jar.st_ctimespec;
#else
  struct timespec changed = jar.st_ctim;
#endif
  uint64_t facts[] = {jar.st_dev, jar.st_ino, changed.tv_sec, changed.tv_nsec, root.st_dev, root.st_ino, getegid()};
  const uint64_t multiplier = 0x100000001b3;
  for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) hash = (hash ^ facts[i]) * multiplier;
  for (char *c = view; *c; c++) hash = (hash ^ *c) * multiplier;
  address->sun_family = AF_UNIX;
  return snprintf(address->sun_path, sizeof address->sun_path, "%s/%016llx", directory,
                  (unsigned long long)hash) < (int)sizeof address->sun_path;
}

static int connect_to(const struct sockaddr_un *address) {
  int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connect(descriptor, (const struct sockaddr *)address, sizeof *address) != 0) {
    close(descriptor);
    return -1;
  }
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return descriptor;
}

/* The server gets its listening socket as standard input, and no other descriptor of ours. */
static void start_server(const struct sockaddr_un *address) {
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  unlink(address->sun_path);
  if (bind(listener, (const struct sockaddr *)address, sizeof *address) != 0 || listen(listener, BACKLOG) != 0) {
    close(listener);
    return;
  }
  pid_t child = fork();
  if (child == 0) {
    if (setsid() < 0 || fork() != 0 || chdir("/") != 0) _exit(0);
    dup2(listener, STDIN_FILENO);
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDOUT_FILENO);
    dup2(nothing, STDERR_FILENO);
    for (int descriptor = STDERR_FILENO + 1; descriptor <= HIGHEST_INHERITED_DESCRIPTOR; descriptor++) close(descriptor);
    setenv("STAGCC_TOOL", "server", 1);
    execl(arguments[LAUNCHER], arguments[LAUNCHER], address->sun_path, (char *)NULL);
    _exit(1);
  }
  close(listener);
  if (child > 0) waitpid(child, NULL, 0);
}

/* Of many clients that find no server, the one that gets the lock first starts it. */
static int connect_or_start(struct sockaddr_un *address) {
  char *slash = strrchr(address->sun_path, '/');
  *slash = 0;
  int lock = open(address->sun_path, O_RDONLY | O_CLOEXEC);
  *slash = '/';
  if (lock < 0 || flock(lock, LOCK_EX) != 0) return -1;
  int descriptor = connect_to(address);
  if (descriptor < 0) {
    start_server(address);
    descriptor = connect_to(address);
  }
  flock(lock, LOCK_UN);
  close(lock);
  return descriptor;
}

/* Runs a program that the server has just linked. It is deleted as soon as it has started. */
static _Noreturn void run_program(FILE *server) {
  size_t count = get_number(server);
  char **command = calloc(count + 1, sizeof *command);
  for (size_t i = 0; i < count; i++) command[i] = get_bytes(server).bytes;
  Buffer messages = get_bytes(server);
  write_all(STDERR_FILENO, messages.bytes, messages.size);
  fclose(server);
  int started[2];
  if (pipe(started) == 0) {
    fcntl(started[1], F_SETFD, FD_CLOEXEC);
    pid_t child = fork();
    if (child == 0) {
      char byte;
      close(started[1]);
      if (fork() == 0 && read(started[0], &byte, 1) == 0) unlink(command[0]);
      _exit(0);
    }
    close(started[0]);
    waitpid(child, NULL, 0);
  }
  execv(command[0], command);
  perror(command[0]);
  exit(CANNOT_EXECUTE);
}

static int finish(FILE *server) {
  int status = get_number(server);
  Buffer out = get_bytes(server), err = get_bytes(server);
  write_all(STDERR_FILENO, err.bytes, err.size);
  int error = write_all(STDOUT_FILENO, out.bytes, out.size);
  if (error) fprintf(stderr, "stagcc: error: cannot write the output: %s\n", strerror(error));
  return error ? 1 : status;
}

static int serve_requests(FILE *server) {
  for (;;) {
    Buffer content = {0};
    switch (getc(server)) {
      case 'r': {
        const char *name = get_bytes(server).bytes;
        int error = read_file(name, get_number(server), &content);
        answer(server, error, content);
        break;
      }
      case 'w': {
        int descriptor = open(get_bytes(server).bytes, O_WRONLY | O_APPEND | O_CLOEXEC);
        int error = descriptor < 0 ? errno : 0;
        Buffer bytes = get_bytes(server);
        answer(server, error ? error : write_all(descriptor, bytes.bytes, bytes.size), content);
        close(descriptor);
        break;
      }
      case 'x':
        run_program(server);
      case 'q':
        return finish(server);
      default:
        run_alone();
    }
  }
}

int main(int count, char **words) {
  arguments = words;
  struct sockaddr_un address = {0};
  char directory[PATH_MAX];
  if (count < FIRST_ARGUMENT) return 1;
  if (!name_socket(&address) || !getcwd(directory, sizeof directory)) run_alone();

  int descriptor = connect_to(&address);
  if (descriptor < 0 && count > FIRST_ARGUMENT && strncmp(words[FIRST_ARGUMENT], "--server=", 9) == 0) run_alone();
  if (descriptor < 0) descriptor = connect_or_start(&address);
  FILE *server = descriptor < 0 ? NULL : fdopen(descriptor, "r");
  if (!server) run_alone();

  mode_t mask = umask(0);
  umask(mask);
  Buffer job = {0};
  put_number(&job, mask);
  put_number(&job, isatty(STDERR_FILENO));
  put_bytes(&job, directory, strlen(directory));
  put_list(&job, words + TOOL);
  put_list(&job, environ);
  send_all(server, &job);
  return serve_requests(server);
}
