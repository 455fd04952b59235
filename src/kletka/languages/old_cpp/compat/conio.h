// There is no console: every key is Enter, and what is printed goes to standard output.
#pragma once
#include <stdarg.h>
#include <stdio.h>

// A whole program asks for the terminal, which fails, so that a judge sees the attempt.
static inline void kletka_console() {
#ifdef KLETKA_PROGRAM
  static int asked;
  FILE *terminal = asked++ ? 0 : fopen("/dev/tty", "r");
  if (terminal) fclose(terminal);
#endif
}

static inline int getch() { return kletka_console(), '\r'; }
static inline int getche() { return getch(); }
// A key comes only to a loop that waits for one.
static inline int kbhit() {
  static unsigned short calls;
  return kletka_console(), !++calls;
}

static inline int kletka_cprintf(const char *format, ...) {
  va_list values;
  va_start(values, format);
  int count = (kletka_console(), vprintf(format, values));
  va_end(values);
  return count;
}

static inline int putch(int letter) { return kletka_console(), putchar(letter); }
static inline int cputs(const char *text) { return kletka_console(), fputs(text, stdout); }
static inline void clrscr() { kletka_console(); }
static inline void clreol() { kletka_console(); }
static inline void gotoxy(int column, int row) { kletka_console(); }
static inline void textcolor(int colour) { kletka_console(); }
static inline void textbackground(int colour) { kletka_console(); }
#define cprintf kletka_cprintf
#define _cprintf kletka_cprintf
#define _getch getch
#define _getche getche
#define _kbhit kbhit
#define _putch putch
#define _cputs cputs
