"""The Conan 2 recipe. It hands over Tenure's own CMake package, whose targets put the overrides
ahead of the C library. Conan's generated targets would be plain archives, which lose to it."""

import re

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import load


class Tenure(ConanFile):
    name = "tenure"
    description = "Object lifetimes for bare-metal C++, without malloc"
    license = "BSL-1.0"
    package_type = "static-library"
    settings = "os", "arch", "compiler", "build_type"
    exports_sources = ("CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "src/*", "tools/*",
                       "!*/__pycache__/*")

    def set_version(self) -> None:
        text = load(self, f"{self.recipe_folder}/CMakeLists.txt")
        self.version = re.findall(r"project\(tenure VERSION (\S+)", text)[0]

    def validate(self) -> None:
        if self.settings.compiler.get_safe("cppstd"):
            check_min_cppstd(self, 17)

    def package_id(self) -> None:
        """Conan's settings name neither the core nor the float ABI: only the flags do."""
        for name in ("tools.build:cxxflags", "tools.cmake.cmaketoolchain:user_toolchain"):
            self.info.conf.define(name, self.conf.get(name, default=[], check_type=list))

    def layout(self) -> None:
        cmake_layout(self, build_folder="build/conan")

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.user_presets_path = False
        toolchain.cache_variables.update(TENURE_BUILD_TESTS=False, TENURE_BUILD_EXAMPLES=False,
                                         CMAKE_TRY_COMPILE_TARGET_TYPE="STATIC_LIBRARY")
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/tenure"]
