// The floor: one thread that reads its input and writes argv[1] bytes, and computes nothing.

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

int main(int argc, char** argv) {
  struct stat input {};
  if (argc != 2 || fstat(STDIN_FILENO, &input) != 0) return 2;
  const long long total = std::atoll(argv[1]);
  static std::array<char, 128 << 10> block;
  long long taken = 0;
  long long written = 0;
  ssize_t count = 0;
  while ((count = read(STDIN_FILENO, block.data(), block.size())) > 0) {
    taken += count;
    while (written < total * taken / input.st_size) {
      const long long due = total * taken / input.st_size - written;
      count = write(STDOUT_FILENO, block.data(), std::min<long long>(due, block.size()));
      if (count < 0) return 1;
      written += count;
    }
  }
  return written == total ? 0 : 1;
}
