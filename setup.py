"""Compile every .pyx file under goext/. Metadata is in pyproject.toml.

GOEXT_CHECKED=1 builds with bounds checks, invariant checks, AddressSanitizer and UBSan.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("GOEXT_CHECKED") == "1"
JOBS = min(os.cpu_count() or 1, 8)

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "annotation_typing": False,
    "auto_pickle": False,
    "embedsignature": False,
}

if sys.platform == "win32":
    COMPILE, LINK = ["/O2"], []
elif CHECKED:
    LINK = ["-fsanitize=address,undefined"]
    COMPILE = ["-O1", "-g1", "-fno-omit-frame-pointer", "-fno-sanitize-recover=all", "-fno-wrapv", *LINK]
else:
    COMPILE, LINK = ["-O3", "-g0", "-fno-wrapv"], []


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["goext", source.parent.as_posix()],
        depends=sorted({header.as_posix() for folder in (Path("goext"), source.parent) for header in folder.glob("*.h")}),
        define_macros=[("GOEXT_CHECKED", str(int(CHECKED)))],
        extra_compile_args=COMPILE,
        extra_link_args=LINK,
    )


if __name__ == "__main__":
    variant = "checked" if CHECKED else "release"
    setup(
        ext_modules=cythonize(
            [extension(source) for source in sorted(Path("goext").rglob("*.pyx"))],
            compiler_directives=DIRECTIVES,
            build_dir=f"build/{variant}/c",
        ),
        options={"build": {"build_base": f"build/{variant}"}, "build_ext": {"parallel": JOBS}},
    )
