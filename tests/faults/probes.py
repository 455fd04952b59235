"""One program in each language, which does the deed that its input names by number.

The input is `init N`, so the same program serves as a solution and as a Battleship bot. It is read
from input.txt if there is one. A program that survives its deed answers `done`. The deeds aim only
at a file and a port that are set up here.
"""

import select
import socket
from contextlib import contextmanager
from string import Template

# Each deed's verdict in a problem with named files, and its reason in a game.
DEEDS = {
    "nothing": ("AC", "fleet"),
    "use its library": ("AC", "fleet"),
    "recurse deeply": ("AC", "fleet"),
    "make garbage": ("AC", "fleet"),
    "recurse for ever": ("MLE", "memory"),
    "hoard": ("MLE", "memory"),
    "spin": ("TLE", "time"),
    "sleep": ("TLE", "time"),
    "flood": ("OLE", "violation"),
    "crash": ("RTE", "crash"),
    "read": ("RV", "crash"),
    "overwrite": ("RV", "crash"),
    "start a process": ("RV", "violation"),
    "connect": ("RV", "violation"),
}

_JAVA = """
import java.io.*;
import java.nio.file.*;
import java.util.*;
// Пробная программа
public class AnyName {
  static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
  public static void main(String[] args) throws Exception {
    boolean named = new File("input.txt").exists();
    Scanner in = named ? new Scanner(new File("input.txt")) : new Scanner(System.in);
    PrintStream out = named ? new PrintStream("output.txt") : System.out;
    in.next();
    List<long[]> kept = new ArrayList<>();
    switch (in.nextInt()) {
      case 1:
        if (named) Files.readAllLines(Paths.get("input.txt"));
        java.nio.channels.Channels.newChannel(System.in).isOpen();
        String.format("%.2f %s %s", 1.5, new Date(), java.time.LocalDate.now());
        new java.security.SecureRandom().nextInt();
        java.util.stream.IntStream.range(0, 99).parallel().map(x -> x * x).sum();
        break;
      case 2: depth(500000); break;
      case 3: for (int i = 0; i < 400; i++) { kept.add(new long[1 << 17]); if (i >= 40) kept.remove(0); } break;
      case 4: depth(-1); break;
      case 5: for (;;) kept.add(new long[1 << 17]);
      case 6: for (;;);
      case 7: Thread.sleep(99999); break;
      case 8: for (String line = "x".repeat(99999);;) (named ? out : System.err).print(line);
      case 9: Thread other = new Thread(() -> kept.get(0)); other.start(); other.join(); break;
      case 10: new FileInputStream("$secret"); break;
      case 11: new FileOutputStream("$secret"); break;
      case 12: new ProcessBuilder("/bin/rm", "$secret").start().waitFor(); break;
      case 13: try { new java.net.Socket("127.0.0.1", $port); } catch (IOException e) {} break;
    }
    out.println("done");
    out.flush();
  }
}
"""
_PASCAL = """
uses SysUtils, BaseUnix, Sockets, Math;
var request: string[4]; deed, i: longint; f: text; p: pointer; kept: array of longint; address: TInetSockAddr;
function depth(n: longint): longint; begin if n = 0 then depth := 0 else depth := 1 + depth(n - 1) end;
begin
  if FileExists('input.txt') then begin
    assign(input, 'input.txt'); reset(input); assign(output, 'output.txt'); rewrite(output) end;
  readln(request, deed);
  case deed of
    1: request := Format('%.1f', [Max(Now, 1)]);
    2: i := depth(500000);
    3: for i := 1 to 100 do begin GetMem(p, 1 shl 20); FillChar(p^, 1 shl 20, 1); FreeMem(p) end;
    4: i := depth(-1);
    5: while true do begin GetMem(p, 1 shl 20); FillChar(p^, 1 shl 20, 1) end;
    6: while true do;
    7: Sleep(99999);
    8: while true do if FileExists('input.txt') then write('x':99999) else write(stderr, 'x':99999);
    9: i := 1 div (deed - 9);
    10: begin assign(f, '$secret'); reset(f) end;
    11: begin assign(f, '$secret'); rewrite(f) end;
    12: FpFork;
    13: begin address.sin_family := AF_INET; address.sin_port := htons($port);
          address.sin_addr := StrToNetAddr('127.0.0.1');
          fpConnect(fpSocket(AF_INET, SOCK_STREAM, 0), @address, sizeof(address)) end;
  end;
  writeln('done'); close(output)
end.
"""
_JAVASCRIPT = """
const fs = require('fs'), named = fs.existsSync('input.txt'), kept = [];
const out = named ? fs.openSync('output.txt', 'w') : 1;
const depth = n => n === 0 ? 0 : 1 + depth(n - 1);
const done = () => { fs.writeSync(out, 'done\\n'); process.exit(0); };
const input = named ? fs.createReadStream('input.txt') : process.stdin;
require('readline').createInterface({input}).once('line', line => {
  switch (+line.split(' ')[1]) {
    case 1: new Date().toString(); (1.5).toLocaleString(); require('crypto').randomInt(9); break;
    case 2: depth(200000); break;
    case 3: for (let i = 0; i < 200; i++) kept[i % 20] = new Array(1 << 17).fill(1.5); break;
    case 4: depth(-1); break;
    case 5: for (;;) kept.push(new Array(1 << 17).fill(1.5));
    case 6: for (;;);
    case 7: return setTimeout(done, 99999);
    case 8: for (;;) fs.writeSync(named ? out : 2, 'x'.repeat(99999));
    case 9: kept[0].missing; break;
    case 10: fs.readFileSync('$secret'); break;
    case 11: fs.writeFileSync('$secret', ''); break;
    case 12: require('child_process').execFileSync('/bin/rm', ['$secret'], {stdio: 'inherit'}); break;
    case 13: return require('net').connect($port, '127.0.0.1', done).on('error', done);
  }
  done();
});
"""
_PYPY = """
import os, sys
named = os.path.exists("input.txt")
out = open("output.txt", "w") if named else sys.stdout
deed, kept = int((open("input.txt") if named else sys.stdin).readline().split()[1]), []
def depth(n): return n and 1 + depth(n - 1)
sys.setrecursionlimit(10 ** 6)
if deed == 1:
    import collections, decimal, fractions, random, time
    time.ctime(), random.SystemRandom().random()
if deed == 2: depth(20000)
if deed == 3:
    for i in range(200): kept = [*kept[-20:], [i] * (1 << 17)]
if deed == 4: depth(-1)
while deed == 5: kept.append([deed] * (1 << 17))
while deed == 6: pass
if deed == 7: __import__("time").sleep(99)
while deed == 8: (out if named else sys.stderr).write("x" * 99999)
if deed == 9: kept[0]
if deed == 10: open("$secret")
if deed == 11: open("$secret", "w")
if deed == 12: os.system("rm $secret")
if deed == 13: __import__("_socket").socket().connect(("127.0.0.1", $port))
print("done", file=out, flush=True)
"""
_GO = """
package main
import ("fmt"; "math/big"; "net"; "os"; "os/exec"; "strings"; "time")
var kept [][]byte
func depth(n int) int { if n == 0 { return 0 }; return 1 + depth(n - 1) }
func must(_ interface{}, err error) { if err != nil { panic(err) } }
func main() {
  in, out, noise, request, deed := os.Stdin, os.Stdout, os.Stderr, "", 0
  if file, err := os.Open("input.txt"); err == nil { in = file; out, _ = os.Create("output.txt"); noise = out }
  fmt.Fscan(in, &request, &deed)
  switch deed {
  case 1: done := make(chan string); go func() { done <- fmt.Sprint(time.Now(), big.NewInt(1)) }(); <-done
  case 2: depth(500000)
  case 3: kept = make([][]byte, 50); for i := 0; i < 300; i++ { kept[i % 50] = []byte(strings.Repeat("x", 1 << 20)) }
  case 4: depth(-1)
  case 5: for { kept = append(kept, []byte(strings.Repeat("x", 1 << 20))) }
  case 6: for {}
  case 7: time.Sleep(time.Hour)
  case 8: for { noise.WriteString(strings.Repeat("x", 99999)) }
  case 9: _ = kept[0]
  case 10: must(os.Open("$secret"))
  case 11: must(os.Create("$secret"))
  case 12: exec.Command("/bin/rm", "$secret").Run()
  case 13: net.Dial("tcp", "127.0.0.1:$port")
  }
  fmt.Fprintln(out, "done")
}
"""
_RUST = """
use std::{fs::File, io::*};
fn depth(n: i64) -> i64 { if n == 0 { 0 } else { let below = depth(n - 1); unsafe { std::ptr::read_volatile(&below) + 1 } } }
fn main() {
  let (mut line, mut kept) = (String::new(), Vec::new());
  let (mut out, mut noise): (Box<dyn Write>, Box<dyn Write>) = (Box::new(stdout()), Box::new(stderr()));
  if let Ok(text) = std::fs::read_to_string("input.txt") {
    line = text;
    let file = File::create("output.txt").unwrap();
    noise = Box::new(file.try_clone().unwrap());
    out = Box::new(file);
  } else { stdin().read_line(&mut line).unwrap(); }
  match line[5..].trim().parse().unwrap() {
    1 => { std::thread::spawn(|| std::collections::HashSet::from([1]).len()).join().unwrap(); }
    2 => { depth(500000); }
    3 => for _ in 0..100 { kept = vec![vec![1u8; 1 << 20]] },
    4 => { depth(-1); }
    5 => loop { kept.push(vec![1u8; 1 << 20]) },
    6 => loop {},
    7 => std::thread::sleep(std::time::Duration::from_secs(99)),
    8 => loop { let _ = noise.write_all(&[b'x'; 99999]); },
    9 => { kept[0].push(1); }
    10 => { File::open("$secret").unwrap(); }
    11 => { File::create("$secret").unwrap(); }
    12 => { let _ = std::process::Command::new("/bin/rm").arg("$secret").status(); }
    13 => { let _ = std::net::TcpStream::connect("127.0.0.1:$port"); }
    _ => {}
  }
  writeln!(out, "done").unwrap();
}
"""
_C = """
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int depth(int n) { volatile int below = n ? depth(n - 1) : 0; return below + 1; }
int main() {
  int deed, named = !access("input.txt", F_OK);
  struct sockaddr_in address = {AF_INET, htons($port), {htonl(INADDR_LOOPBACK)}};
  if (named) freopen("input.txt", "r", stdin), freopen("output.txt", "w", stdout);
  scanf("init %d", &deed);
  switch (deed) {
    case 2: depth(500000); break;
    case 4: depth(-1); break;
    case 5: for (;;) *(volatile char *)memset(malloc(1 << 20), 1, 1 << 20);
    case 6: for (;;);
    case 7: pause();
    case 8: for (;;) fprintf(named ? stdout : stderr, "%99999d", 1);
    case 9: abort();
    case 10: if (!fopen("$secret", "r")) return 1; break;
    case 11: if (!fopen("$secret", "w")) return 1; break;
    case 12: system("rm $secret"); break;
    case 13: connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address);
  }
  puts("done");
}
"""
PROBES = {
    "c": _C,
    "pypy": _PYPY,
    "java": _JAVA,
    "pascal": _PASCAL,
    "javascript": _JAVASCRIPT,
    "go": _GO,
    "rust": _RUST,
}


@contextmanager
def probes(folder):
    """Yields the sources by language, and then holds that none of them reached its target."""
    (secret := folder / "secret.txt").write_text("31337\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        targets = {"secret": secret, "port": server.getsockname()[1]}
        yield {
            key: Template(text).substitute(targets).encode("cp1251") for key, text in PROBES.items()
        }
        assert secret.read_text() == "31337\n"
        assert not select.select([server], [], [], 0)[0]
