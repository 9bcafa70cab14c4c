import subprocess
import sys

ASKS = """
import runpy, sys
sys.argv[1:] = ["ask", "list the files here"]
try:
    runpy.run_module("sayso", run_name="__main__")
finally:
    print("loaded:", *(name for name in ("onnxruntime", "_wmi") if sys.modules.get(name)))
"""


def test_no_library_gets_to_ask_wmi(tmp_path):
    """An abandoned query hangs the process, but only now and then, so its absence is tested."""
    ended = subprocess.run([sys.executable, "-c", ASKS], cwd=tmp_path, capture_output=True)
    assert ended.stdout.splitlines()[-1] == b"loaded: onnxruntime"
