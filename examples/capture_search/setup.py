"""Build with `python setup.py build_ext --inplace`, where goext, Cython and setuptools are installed."""

from Cython.Build import cythonize
from setuptools import Extension, setup

import goext

module = Extension("capture_search", ["capture_search.pyx"], include_dirs=[goext.get_include()])
setup(ext_modules=cythonize([module], include_path=[goext.get_include()]), py_modules=[])
