// Microsoft's sizes in printf and scanf: %I64d, %I32d and %Id. glibc reads the first as an int, 64
// characters wide. A format may be put together at run time, so it is translated at each call: the
// linker's --wrap sends the calls here. This is C and C++, and declares none of the library's names.
#pragma once
#ifdef __cplusplus
extern "C" {
#endif

// A copy of the format, for the caller to free, with the standard's sizes.
#define KLETKA_TRANSLATOR(Char, name)                                                         \
  __attribute__((noinline)) static Char *name(const Char *from) {                             \
    __SIZE_TYPE__ length = 0;                                                                 \
    while (from[length]) length++;                                                            \
    Char *copy = (Char *)__builtin_malloc((length + 1) * sizeof(Char)), *to = copy;           \
    if (!copy) __builtin_abort();                                                             \
    while (*from) {                                                                           \
      if ((*to++ = *from++) != '%') continue;                                                 \
      while (kletka_is_in(*from, "-+ #*.0123456789")) *to++ = *from++;                        \
      if (*from == '%') *to++ = *from++;                                                      \
      else if (*from != 'I') continue;                                                        \
      else if (from[1] == '6' && from[2] == '4') *to++ = 'l', *to++ = 'l', from += 3;         \
      else if (from[1] == '3' && from[2] == '2') from += 3;                                   \
      else if (kletka_is_in(from[1], "diouxX")) *to++ = 'z', from++;                          \
    }                                                                                         \
    *to = 0;                                                                                  \
    return copy;                                                                              \
  }

static int kletka_is_in(int letter, const char *letters) {
  while (*letters && *letters != letter) letters++;
  return *letters;
}
KLETKA_TRANSLATOR(char, kletka_format)
KLETKA_TRANSLATOR(__WCHAR_TYPE__, kletka_wide_format)

// Every unit of a program gets this header, so the definitions are weak.
#define KLETKA_WRAPPER __attribute__((weak, visibility("hidden"))) int
#define KLETKA_UNBRACKETED(...) __VA_ARGS__

// Wraps `name` and its `v` form. `parameters` and `arguments` are those before the format.
#define KLETKA_WRAP(prefix, name, Char, translated, parameters, arguments)                    \
  int __real_v##name(KLETKA_UNBRACKETED parameters const Char *, __builtin_va_list);          \
  KLETKA_WRAPPER __wrap_##prefix##v##name(KLETKA_UNBRACKETED parameters const Char *format,   \
                                          __builtin_va_list values) {                         \
    Char *copy = translated(format);                                                          \
    int count = __real_v##name(KLETKA_UNBRACKETED arguments copy, values);                    \
    __builtin_free(copy);                                                                     \
    return count;                                                                             \
  }                                                                                           \
  KLETKA_WRAPPER __wrap_##prefix##name(KLETKA_UNBRACKETED parameters const Char *format, ...) { \
    __builtin_va_list values;                                                                 \
    __builtin_va_start(values, format);                                                       \
    int count = __wrap_##prefix##v##name(KLETKA_UNBRACKETED arguments format, values);        \
    __builtin_va_end(values);                                                                 \
    return count;                                                                             \
  }

// glibc's headers rename scanf and its kin, by the standard that is in force.
#define KLETKA_WRAP_SCANF(...) \
  KLETKA_WRAP(, __VA_ARGS__) KLETKA_WRAP(__isoc99_, __VA_ARGS__) KLETKA_WRAP(__isoc23_, __VA_ARGS__)

#define KLETKA_WRAP_ALL(w, Char, translated, snprintf)                                        \
  KLETKA_WRAP(, w##printf, Char, translated, (), ())                                          \
  KLETKA_WRAP(, f##w##printf, Char, translated, (void *file,), (file,))                       \
  KLETKA_WRAP(, snprintf, Char, translated, (Char *text, __SIZE_TYPE__ size,), (text, size,)) \
  KLETKA_WRAP_SCANF(w##scanf, Char, translated, (), ())                                       \
  KLETKA_WRAP_SCANF(f##w##scanf, Char, translated, (void *file,), (file,))                    \
  KLETKA_WRAP_SCANF(s##w##scanf, Char, translated, (const Char *text,), (text,))

KLETKA_WRAP(, sprintf, char, kletka_format, (char *text,), (text,))
KLETKA_WRAP_ALL(, char, kletka_format, snprintf)
KLETKA_WRAP_ALL(w, __WCHAR_TYPE__, kletka_wide_format, swprintf)

#ifdef __cplusplus
}
#endif
