// A blocking read that a timer's signal cuts short within a tick. It takes one system call for each
// move, where poll() between two reads takes three. Only the main thread has the timer.
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = 20 * 1000 * 1000 };

static timer_t read_timer;
static pthread_t timed_thread;
static enum { UNTRIED, WORKS, FAILED } timer_state;
static volatile sig_atomic_t is_reading, is_ticking;

static void set_ticking(int on) {
  struct itimerspec period = {{0, on * TICK_NANOSECONDS}, {0, on * TICK_NANOSECONDS}};
  is_ticking = on;
  timer_settime(read_timer, 0, &period, NULL);
}

// A tick that finds no read is the last, so other waits are interrupted at most once.
static void on_tick(int number) {
  if (!is_reading) set_ticking(0);
}

static void forget_timer(void) { timer_state = UNTRIED, is_ticking = 0; }

static int can_time_reads(void) {
  if (timer_state == UNTRIED && gettid() == getpid()) {
    struct sigaction action = {.sa_handler = on_tick};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGRTMIN + 7};
    event._sigev_un._tid = gettid();
    sigaddset(&action.sa_mask, event.sigev_signo);
    int failed = sigaction(event.sigev_signo, &action, NULL) ||
                 pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, NULL) ||
                 pthread_atfork(NULL, NULL, forget_timer) ||
                 timer_create(CLOCK_MONOTONIC, &event, &read_timer);
    timed_thread = pthread_self();
    timer_state = failed ? FAILED : WORKS;
  }
  return timer_state == WORKS && pthread_equal(pthread_self(), timed_thread);
}

static ssize_t timed_read(int descriptor, char *buffer, size_t room) {
  is_reading = 1;
  if (!is_ticking) set_ticking(1);
  ssize_t size = read(descriptor, buffer, room);
  is_reading = 0;
  return size;
}
