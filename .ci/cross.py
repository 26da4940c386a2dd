"""Build goext for another Python than this one: `cross.py FOLDER SUFFIX COMPILER [FLAG...]`, from the top of the tree.

FOLDER gets a copy of the tree with the modules in place. The flags follow setup.py's, and must find that Python's
headers. The C that Cython writes is the same for every platform, so it is shared with a build for this one.
_PYTHON_HOST_PLATFORM in the environment tells setup.py of another system or processor.
"""

import os
import runpy
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SETUP = runpy.run_path("setup.py")


def build(module, folder, suffix, compiler, flags):
    target = folder / (module.name.replace(".", "/") + suffix)
    own = module.extra_compile_args + [f"-I{path}" for path in module.include_dirs]
    own += [f"-D{name}={value}" for name, value in module.define_macros]
    unlinked = target.with_suffix(".o")
    subprocess.run([*compiler.split(), "-c", "-fPIC", *module.sources, "-o", unlinked, *own, *flags], check=True)
    subprocess.run([*compiler.split(), "-shared", unlinked, "-o", target, *flags], check=True)
    unlinked.unlink()


def main(folder, suffix, compiler, *flags):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(".", folder, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", "*.so"))
    with ThreadPoolExecutor(int(os.environ.get("JOBS", SETUP["JOBS"]))) as pool:
        list(pool.map(lambda module: build(module, Path(folder), suffix, compiler, flags), SETUP["modules"]()))


if __name__ == "__main__":
    main(*sys.argv[1:])
