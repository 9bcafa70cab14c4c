"""Builds the zip that runs on Windows with no install. It is made on Linux or macOS."""

import io
import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata, resources
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PYTHON = "3.12"
MOST_MEGABYTES = 250
# Explorer unpacks no path over 259 characters, and the user's folder needs its share.
LONGEST_PATH = 160
# With this file Python ignores the variables and packages of any other Python on the PC.
SEARCH_PATH = ".\nDLLs\nLib\nimport site\n"
UNUSED = """
    bin lib conda-meta etc include libs share Scripts Tools Library/include Library/lib
    Library/share Library/cmake Library/bin/*.exe Library/bin/tcl* Library/bin/tk* **/*.pdb
    DLLs/_tkinter* DLLs/_test* Lib/test Lib/idlelib Lib/tkinter Lib/turtledemo Lib/ensurepip
    Lib/lib2to3 Lib/site-packages/* **/__pycache__
"""
UNUSED_IN_WHEELS = """
    bin **/tests **/*.pyi **/*.chm pythonwin */direct_url.json */uv_*.json .lock olefile/olefile2.py
"""


def main() -> None:
    target = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/sayso-windows.zip")
    with TemporaryDirectory() as scratch:
        top = Path(scratch, "sayso")
        notices = add_python(top) + add_wheels(top, Path(scratch))
        compile_sources(top, Path(scratch))
        add_launchers(top)
        shutil.copy(ROOT / "LICENSE", top / "LICENSE.txt")
        write_text(top / "README.txt", (HERE / "README.txt").read_text("utf-8"))
        write_text(top / "NOTICES.txt", notice_of(top, notices))
        pack(top, target)
    megabytes = target.stat().st_size / 1e6
    print(f"{target}: {megabytes:.0f} MB")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over {MOST_MEGABYTES} MB.")


def conda_python(folder: Path, *options: str) -> None:
    channel = ["--override-channels", "-c", "conda-forge"]
    run("micromamba", "create", "-qy", "-p", folder, *options, *channel, f"python={PYTHON}")


def add_python(top: Path) -> list[str]:
    """conda-forge's build brings the Visual C++ runtime along. Returns a notice for each part."""
    python, notices = top / "python", []
    conda_python(python, "--platform", "win-64", "--always-copy")
    records = [json.loads(path.read_bytes()) for path in sorted(python.glob("conda-meta/*.json"))]
    remove(python, UNUSED)
    for record in records:
        if any((python / name).exists() for name in record["files"]):
            texts = Path(record["extracted_package_dir"], "info/licenses")
            place = f"licenses/{record['name']}" if texts.exists() else ""
            if place:
                shutil.copytree(texts, top / place)
            notices.append(f"{record['name']} {record['version']}: {record['license']}  {place}")
    (python / f"python{PYTHON.replace('.', '')}._pth").write_text(SEARCH_PATH)
    return notices


def add_wheels(top: Path, scratch: Path) -> list[str]:
    packages = top / "python/Lib/site-packages"
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch)
    run(
        *("uv", "pip", "install", "-q", "--only-binary", ":all:", "--link-mode", "copy"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
        *("--target", packages, "-c", "constraints.txt", *scratch.glob("*.whl")),
    )
    remove(packages, UNUSED_IN_WHEELS)
    found = map(metadata.PathDistribution, sorted(packages.glob("*.dist-info")))
    return [f"{one.name} {one.version}: {licence_of(one.metadata)}" for one in found]


def licence_of(fields: metadata.PackageMetadata) -> str:
    classes = [line for line in fields.get_all("Classifier", []) if line.startswith("License")]
    named = ", ".join(line.rpartition(" :: ")[2] for line in classes)
    stated = fields.get("License", "").partition("\n")[0]
    return fields.get("License-Expression") or named or stated or "see its folder"


def notice_of(top: Path, notices: list[str]) -> str:
    model = next(top.glob("python/Lib/site-packages/sayso/**/model/NOTICE"))
    heading = (
        "sayso comes with the works below. The licence texts of Python's parts are in the folder\n"
        "licenses, and those of each library in python/Lib/site-packages/NAME.dist-info.\n"
        "The .exe files here and in bin are distlib's launchers (PSF-2.0, licenses/distlib).\n"
    )
    return "\n".join([heading, *notices, "", "The planner's model:", model.read_text("utf-8")])


def compile_sources(top: Path, scratch: Path) -> None:
    """Unchecked, as unpacking changes the files' times, and the folder may be read-only."""
    conda_python(scratch / "native")
    options = ["-q", "-j0", "--invalidation-mode", "unchecked-hash", "-s", top]
    run(scratch / "native/bin/python", "-W", "ignore", "-m", "compileall", *options, top)


def add_launchers(top: Path) -> None:
    start = (HERE / "start.py").read_text("utf-8")
    (top / "Start sayso.exe").write_bytes(launcher("w64.exe", r"python\pythonw.exe", start))
    (top / "bin").mkdir()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for name, entry in project["scripts"].items():
        module, function = entry.split(":")
        script = f"from {module} import {function}\n{function}()\n"
        (top / f"bin/{name}.exe").write_bytes(launcher("t64.exe", r"..\python\python.exe", script))
    (top / "licenses/distlib").mkdir()
    for file in metadata.files("distlib") or ():
        if file.name.startswith("LICENSE"):
            shutil.copy(file.locate(), top / "licenses/distlib")


def launcher(stub: str, python: str, script: str) -> bytes:
    """As pip makes them, but finding Python from where the launcher itself is."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as inside:
        inside.writestr("__main__.py", script)
    line = f"#!<launcher_dir>\\{python} -I\n".encode()
    return resources.files("distlib").joinpath(stub).read_bytes() + line + archive.getvalue()


def pack(top: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(filter(Path.is_file, top.rglob("*"))):
            name = path.relative_to(top.parent).as_posix()
            if len(name) > LONGEST_PATH:
                sys.exit(f"Too long for Explorer: {name}")
            archive.write(path, name)


def remove(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in [*folder.glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    path.write_text(text, "utf-8-sig", newline="\r\n")  # as every Notepad reads it


def run(*words: object) -> None:
    subprocess.run([*map(str, words)], cwd=ROOT, check=True, stdout=sys.stderr)


if __name__ == "__main__":
    main()
