"""Real servers on loopback, each in a folder of its own: Dovecot, SMTP, PostgreSQL and nginx."""

import grp
import os
import pwd
import re
import shutil
import signal
import socket
import socketserver
import ssl
import subprocess
import tempfile
import threading
import time
import uuid
from contextlib import suppress
from email import message_from_bytes, policy
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

ADDRESS, PASSWORD = "contest@example.org", "mailbox-secret"
IS_ROOT = os.geteuid() == 0

_DOVECOT_2_3 = """
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
mail_location = maildir:{folder}/mail
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
}}
"""
_DOVECOT_2_4 = """
dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
ssl_server_cert_file = {folder}/server.pem
ssl_server_key_file = {folder}/server.pem
mail_driver = maildir
mail_path = {folder}/mail
mail_inbox_path = {folder}/mail
passdb static {{
  password = {password}
}}
userdb static {{
}}
"""
_DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/run
log_path = {folder}/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl = required
default_login_user = {user.pw_name}
default_internal_user = {user.pw_name}
default_internal_group = {group}
first_valid_uid = 1
auth_failure_delay = 0
imap_fetch_failure = {fetch_failure}
mail_uid = {user.pw_uid}
mail_gid = {user.pw_gid}
mail_home = {folder}
service anvil {{
  chroot =
  # Or a wrong password delays the logins after it.
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls}
  }}
  inet_listener imaps {{
    port = {tls}
  }}
}}
"""
_NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
  access_log off;
  client_body_temp_path body;
  proxy_temp_path proxy;
  fastcgi_temp_path fastcgi;
  scgi_temp_path scgi;
  uwsgi_temp_path uwsgi;
  {servers}
}}
"""


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _folder(owner):
    """Neither server runs as root, and only its owner may enter pytest's own folder."""
    folder = Path(tempfile.mkdtemp(prefix="kletka-test-"))
    folder.chmod(0o755)
    user = pwd.getpwnam(owner) if IS_ROOT else pwd.getpwuid(os.geteuid())
    os.chown(folder, user.pw_uid, user.pw_gid)
    return folder, user


class MailServers:
    """A mailbox behind IMAP, and SMTP that keeps what it is given. Both demand TLS and a login."""

    def __init__(self, security="tls", fetch_failure="disconnect-immediately"):
        self.fetch_failure = fetch_failure
        self.folder, self._user = _folder("nobody")
        self.security, self.imap_port, self.smtp_port = security, free_port(), free_port()
        self.sent, self.refused = [], set()
        self.answer = lambda session: None  # SMTP's own, if it is not to take the next letter
        self.login_answer = None  # SMTP's own, if it is not to let anyone in
        self._imap = self._smtp = None
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.folder / "ca.pem")
        certificate = authority.issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(self.folder / "server.pem")
        for name in ("mail", "mail/new", "mail/cur", "mail/tmp"):
            (self.folder / name).mkdir()
            os.chown(self.folder / name, self._user.pw_uid, self._user.pw_gid)

    def __enter__(self):
        self.start_imap()
        self.start_smtp()
        return self

    def __exit__(self, *_):
        self.stop_imap()
        self.stop_smtp()
        shutil.rmtree(self.folder, ignore_errors=True)

    def settings(self):
        server = '{{ host = "127.0.0.1", port = {}, security = "{}" }}'
        return f"""
[mail]
address = "{ADDRESS}"
password = "{PASSWORD}"
imap = {server.format(self.imap_port, self.security)}
smtp = {server.format(self.smtp_port, self.security)}
ca_file = "{self.folder}/ca.pem"
poll = 0.2
"""

    def deliver(self, raw, at=None, mode=0o600):
        """As a delivery agent does. Dovecot takes the file's time as that of its arrival."""
        path = self.folder / "mail/tmp" / f"{time.time_ns()}.{uuid.uuid4().hex}"
        path.write_bytes(raw)
        os.chown(path, self._user.pw_uid, self._user.pw_gid)
        if at:
            os.utime(path, (at.timestamp(), at.timestamp()))
        path.chmod(mode)
        path.rename(self.folder / "mail/new" / path.name)

    def unreadable(self):
        """The files of the letters that were delivered with mode 0."""
        paths = [*self.folder.glob("mail/new/*"), *self.folder.glob("mail/cur/*")]
        return sorted(path for path in paths if not path.stat().st_mode & 0o777)

    def to(self, address):
        return [letter for letter in self.sent if letter["To"] == address]

    def start_imap(self):
        dovecot = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
        assert dovecot, "the tests need Dovecot; `make test` installs it"
        is_old = subprocess.check_output([dovecot, "--version"]).startswith(b"2.3")
        ports = {"tls": 0, "starttls": 0, self.security: self.imap_port}
        settings = ((_DOVECOT_2_3 if is_old else _DOVECOT_2_4) + _DOVECOT).format(
            folder=self.folder, user=self._user, group=grp.getgrgid(self._user.pw_gid).gr_name,
            password=PASSWORD, fetch_failure=self.fetch_failure, **ports,
        )  # fmt: skip
        (self.folder / "dovecot.conf").write_text(settings)
        command = [dovecot, "-F", "-c", self.folder / "dovecot.conf"]
        self._imap = subprocess.Popen(command, process_group=0)
        until(lambda: _listens(self.imap_port) or self._imap.poll() is not None)
        assert self._imap.poll() is None

    def stop_imap(self):
        if self._imap:
            with suppress(ProcessLookupError):
                os.killpg(self._imap.pid, signal.SIGKILL)  # or sessions outlive it by 30 s
            self._imap.wait()
            self._imap = None

    def start_smtp(self):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(self.folder / "server.pem")
        protection = (
            {"ssl_context": tls, "auth_require_tls": False}
            if self.security == "tls"
            else {"tls_context": tls, "require_starttls": True}
        )
        self._smtp = Controller(
            self, "127.0.0.1", self.smtp_port, ready_timeout=60, server_hostname="localhost",
            authenticator=self._authenticate, **protection,
        )  # fmt: skip
        self._smtp.start()

    def stop_smtp(self):
        if self._smtp:
            self._smtp.stop()
            self._smtp = None

    def _authenticate(self, server, session, envelope, mechanism, login):
        is_right = (login.login, login.password) == (ADDRESS.encode(), PASSWORD.encode())
        if self.login_answer:
            return AuthResult(success=False, handled=False, message=self.login_answer)
        return AuthResult(success=is_right, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refused or not session.authenticated:
            return "550 5.1.1 no such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if answer := self.answer(session):
            return answer
        self.sent.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class Postgres:
    def __init__(self):
        self.folder, user = _folder("postgres")
        self.port = free_port()
        self.url = f"postgresql://kletka@127.0.0.1:{self.port}/postgres"
        tools = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        assert tools, "the tests need PostgreSQL; `make test` installs it"
        self._tools = tools[-1]
        self._as_user = {"user": user.pw_uid, "group": user.pw_gid} if IS_ROOT else {}

    def __enter__(self):
        self._run("initdb", "--username=kletka", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-F -h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, tool, *words):
        command = [self._tools / tool, "-D", self.folder / "data", *words]
        subprocess.run(
            command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL,
            env={"LC_ALL": "C"}, **self._as_user,
        )  # fmt: skip


class ImapProxy(socketserver.ThreadingTCPServer):
    """Passes commands on to Dovecot, except those that the pattern `refused` matches."""

    daemon_threads, block_on_close = True, False

    def __init__(self, mail):
        super().__init__(("127.0.0.1", 0), _ImapRelay)
        self.mail, self.refused, self.refusals = mail, None, 0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def settings(self):
        own = f'imap = {{ host = "127.0.0.1", port = {self.server_address[1]}, security = "none" }}'
        return re.sub("imap = .*", own, self.mail.settings())


class _ImapRelay(socketserver.StreamRequestHandler):
    def handle(self):
        proxy = self.server
        tls = ssl.create_default_context(cafile=proxy.mail.folder / "ca.pem")
        plain = socket.create_connection(("127.0.0.1", proxy.mail.imap_port))
        with suppress(OSError), tls.wrap_socket(plain, server_hostname="127.0.0.1") as dovecot:
            answers = dovecot.makefile("rb")
            self.wfile.write(answers.readline())
            for command in self.rfile:
                tag = command.split()[0] + b" "
                if (refused := proxy.refused) and re.search(refused, command):
                    proxy.refusals += 1
                    self.wfile.write(tag + b"NO [UNAVAILABLE] Temporary System Problem\r\n")
                    continue
                dovecot.sendall(command)
                for answer in answers:
                    self.wfile.write(answer)
                    if answer.startswith(tag):
                        break


class TlsProxy:
    """nginx before a site, with the settings in deploy/."""

    def __init__(self):
        self.folder, self._user = _folder("nobody")
        self.port, self._nginx = free_port(), None
        self.url = f"https://127.0.0.1:{self.port}"
        certificate = trustme.CA().issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(self.folder / "server.pem")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._nginx:
            self._nginx.terminate()
            self._nginx.wait()
        shutil.rmtree(self.folder)

    def start(self, site):
        nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        assert nginx, "the tests need nginx; `make test` installs it"
        servers = (Path(__file__).parents[1] / "deploy/nginx.conf").read_text()
        for theirs, ours in {
            r"listen \[::\].*": "",
            r"listen 80": f"listen 127.0.0.1:{free_port()}",
            r"listen 443": f"listen 127.0.0.1:{self.port}",
            r"/etc/letsencrypt/.*\.pem": f"{self.folder}/server.pem",
            r"http://127\.0\.0\.1:8000": site,
        }.items():
            servers = re.sub(theirs, ours, servers)
        (self.folder / "nginx.conf").write_text(_NGINX.format(servers=servers))
        command = [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]
        user = {"user": self._user.pw_uid, "group": self._user.pw_gid} if IS_ROOT else {}
        self._nginx = subprocess.Popen(command, **user)
        until(lambda: _listens(self.port) or self._nginx.poll() is not None)
        assert self._nginx.poll() is None, (self.folder / "error.log").read_text()
