import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

import voytui
from voytui.cli import main
from voytui.fetch import CATALOGUE
from voytui.progress import one_blas_thread

one_blas_thread()
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=20_000)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own settings, cache and working folder."""
    monkeypatch.setenv("VOYTUI_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def corpora():
    from benchmarks.inputs import CORPORA  # It loads numpy, which must wait for one_blas_thread.

    if not CORPORA.is_dir():
        pytest.skip("needs the corpora in ../shared/corpora, or where VOYTUI_CORPORA says")
    return CORPORA


@pytest.fixture(scope="session")
def voynich(corpora):
    return voytui.load(corpora / "voynich" / "IT2a-n.txt")


@pytest.fixture(scope="session")
def books(corpora):
    return sorted((corpora / "books").glob("*/*"))


@pytest.fixture(scope="session")
def compendium():
    return voytui.load(voytui.sample_path("compendium"))


@pytest.fixture(scope="session")
def analysis():
    return voytui.analyze(voytui.load(voytui.sample_path()))


@pytest.fixture
def file(tmp_path):
    def write(content, name="text.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(file):
    return lambda content, **options: voytui.load(file(content), **options)


@pytest.fixture
def command(capsys):
    """Runs `voytui`, checks its exit status, and gives its `out` and `err`."""

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return run


@pytest.fixture
def transliteration(file):
    """The self-citation sample, laid out as 24 pages in two quires, languages, hands and sections."""
    words, lines = voytui.load(voytui.sample_path("self-citation")).words, ["#=IVTFF Eva- 2.0 M 5"]
    for page in range(24):
        leaf, half = page // 2, page // 12
        name, place = f"f{leaf + 1}{'rv'[page % 2]}", leaf % 6
        marks = f"$Q={'AB'[half]} $F={'abcxyz'[place]} $B={'123321'[place]} $L={'AB'[half]} $H={half + 1}"
        lines.append(f"<{name}> <! {marks} $I={'HS'[half]}>")
        for line in range(30):
            own = words[(page * 30 + line) * 10 :][:10]
            text = ".".join(own[:9]) + ",."[line > 0] + own[9]
            lines.append(f"<{name}.{line + 1},+{'L0' if line == 29 else 'P0'}> {text}")
    return file("\n".join(lines), "pages.txt")


@pytest.fixture
def publisher(file, tmp_path, monkeypatch):
    """A server on loopback, from which `voynich` is then fetched."""
    content, requests = b"<f1r.1,@P0> served.from.loopback", []

    agents, refusals = [], {}

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            agents.append(self.headers["User-Agent"])
            if self.path in refusals:
                self.send_error(refusals[self.path])
            else:
                super().do_GET()

        def log_request(self, *_):
            requests.append(self.path)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "site")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        site, real = f"http://127.0.0.1:{server.server_port}/", CATALOGUE["voynich"]
        addresses = tuple(site + address.split("/data/")[1] for address in real.addresses)
        monkeypatch.setitem(
            CATALOGUE,
            "voynich",
            replace(real, addresses=addresses, sha256=hashlib.sha256(content).hexdigest()),
        )
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield SimpleNamespace(
            content=content,
            requests=requests,
            agents=agents,
            refusals=refusals,
            put=lambda name, data=content: file(data, f"site/{name}"),
        )
        server.shutdown()
