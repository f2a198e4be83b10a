"""The library's public names, as clang reads them from the headers."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

Node = dict[str, Any]

TEMPLATES = ("ClassTemplateDecl", "FunctionTemplateDecl", "VarTemplateDecl",
             "TypeAliasTemplateDecl", "FriendDecl")
NAMED = ("CXXRecordDecl", "EnumDecl", "EnumConstantDecl", "FunctionDecl", "CXXMethodDecl",
         "CXXConversionDecl", "VarDecl", "FieldDecl", "TypeAliasDecl", "TypedefDecl", "UsingDecl",
         "UnresolvedUsingValueDecl")


class Name(NamedTuple):
    owner: str  # The outermost class or enumeration that it is a member of, or "".
    name: str


def _clang(include: Path, *options: str) -> str:
    """Runs clang on every public header under `include`."""
    source = "".join(f'#include "{header}"\n' for header in sorted(include.rglob("*.hpp"))
                     if "internal" not in header.relative_to(include).parts)
    return subprocess.run(["clang++-19", "-std=c++20", "-I", include, *options, "-x", "c++", "-"],
                          input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def _namespaces(include: Path) -> Iterator[Node]:
    """The dump has one JSON document for each `namespace tenure` block."""
    dump = _clang(include, "-fsyntax-only", "-Xclang", "-ast-dump=json",
                  "-Xclang", "-ast-dump-filter=tenure")
    for node in json.loads("[" + dump.replace("\n}\n{", "\n},\n{") + "]"):
        if node["kind"] == "NamespaceDecl" and node["name"] == "tenure":
            yield node


def _declarations(scope: Node) -> Iterator[Node]:
    """What a namespace, a class or an enumeration itself declares for everyone's use."""
    is_public = scope.get("tagUsed") != "class"
    for node in scope.get("inner", []):
        if node["kind"] == "AccessSpecDecl":
            is_public = node["access"] == "public"
        is_visible = is_public or node["kind"] == "FriendDecl"
        while node["kind"] in TEMPLATES:
            inner = (each for each in node.get("inner", []) if each["kind"] in NAMED + TEMPLATES)
            node = next(inner, {"kind": ""})
        is_named = node["kind"] in NAMED + ("ClassTemplatePartialSpecializationDecl",)
        is_usable = not node.get("isImplicit") and not node.get("explicitlyDeleted")
        if is_named and is_visible and is_usable and "name" in node:
            yield node


def _members(record: Node, internal: dict[str, Node]) -> Iterator[str]:
    """With those of its nested types, and those that it inherits from internal classes."""
    for member in _declarations(record):
        name = member["name"].rpartition("::")[2]
        if re.fullmatch(r"\w+|operator.+", name):  # Inherited constructors have a type for a name.
            yield name
        if member["kind"] in ("CXXRecordDecl", "EnumDecl"):
            yield from _members(member, internal)
    for base in record.get("bases", []):
        # In `MapMembers<HashTable<...>, ...>`, the first argument is the next base.
        chain = re.match(r"([\w:]+<)*[\w:]+", base["type"]["qualType"])
        if base["access"] != "public" or chain is None:
            continue
        for name in re.findall(r"\w+", chain[0]):
            if name in internal:
                yield from _members(internal[name], internal)
                further = internal[name].get("bases", [])
                if not any(each["type"]["qualType"] == "Base" for each in further):
                    break


def public_names(include: Path) -> set[Name]:
    """The macros, and all that `namespace tenure` has outside `internal`."""
    namespaces = list(_namespaces(include))
    internal = {node["name"]: node
                for namespace in namespaces for inner in namespace.get("inner", [])
                if inner["kind"] == "NamespaceDecl" and inner["name"] == "internal"
                for node in _declarations(inner) if node.get("completeDefinition")}

    macros = re.findall(r"^#define (TENURE_(?!INTERNAL_)\w+)", _clang(include, "-E", "-dM"), re.M)
    names = {Name("", macro) for macro in macros if not macro.endswith("_HPP_")}
    for namespace in namespaces:
        for node in _declarations(namespace):
            names.add(Name("", node["name"]))
            if node.get("completeDefinition") or node["kind"] == "EnumDecl":
                names.update(Name(node["name"], member) for member in _members(node, internal))
    return names
