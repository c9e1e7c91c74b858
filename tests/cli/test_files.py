"""Files that outgrow memory, and compressed files that are broken."""

import json
import resource
import subprocess

import pytest
from archives import PROBLEMS, save, stepping


def capped(megabytes):
    size = megabytes << 20
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))}


@pytest.fixture(scope="module")
def bomb(tmp_path_factory):
    frame = subprocess.run(["zstd"], input=b" " * (1 << 24), capture_output=True, check=True).stdout
    path = tmp_path_factory.mktemp("bomb") / "bomb.json.zst"
    path.write_bytes(frame * 1000)
    return path


@pytest.mark.parametrize("command", [["archive", "add"], ["solve"]])
def test_a_decompression_bomb_meets_the_limit(pagoda, bomb, command):
    done = pagoda(*command, bomb, **capped(1024))
    assert done.returncode == 3 and done.stdout.startswith("UNKNOWN") and "bytes=" in done.stdout


def test_running_out_of_memory_is_a_limit(pagoda, bomb):
    done = pagoda("archive", "add", bomb, "--limit", "bytes=99999999999", **capped(1024))
    assert (done.returncode, done.stdout) == (3, "UNKNOWN\nout of memory\n")


def test_running_out_of_memory_for_a_number_keeps_the_json_form(pagoda, tmp_path):
    (tmp_path / "huge.toml").write_text('[[weight]]\nvalue = "2^10000000000"\n')
    wide = ["--limit", "digits=10000000000", "--limit", "exponent=10000000000"]
    problem = PROBLEMS / "pebbling/corner.toml"
    done = pagoda("verify", problem, "huge.toml", "--json", *wide, **capped(200))
    assert done.returncode == 3
    assert json.loads(done.stdout) == {"verdict": "UNKNOWN", "reason": "out of memory"}


def test_compressed_data_must_be_whole(pagoda, tmp_path):
    subprocess.run(["zstd", "-q", save(tmp_path, "step.json", stepping(0))], check=True)
    packed = (tmp_path / "step.json.zst").read_bytes()
    assert pagoda("archive", "add", "step.json.zst").returncode == 0
    for broken in (packed[:-1], packed[:20], packed + b"more"):
        (tmp_path / "broken.zst").write_bytes(broken)
        done = pagoda("archive", "add", "broken.zst")
        assert done.returncode == 2 and "broken.zst" in done.stderr
