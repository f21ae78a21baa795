"""A game's pom.xml, and the changes that a local build makes in its copy."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from riflemen.errors import ToolError

TOOLKIT = "com.codingame.gameengine"
PY4J = ("net.sf.py4j", "py4j", "0.10.9.9")  # must match pyproject.toml
# The toolkit's own Guice hangs on Java 17, Guice 7 drops javax.inject, and 6 needs the others.
_GUICE = ("com.google.inject", "guice", "6.0.0")
_LIBRARIES = (
    ("com.google.guava", "guava", "33.1.0-jre"),
    ("com.google.code.gson", "gson", "2.10.1"),
)
# The oldest versions, by group or by artifact, that build on today's JDKs.
_OLDEST = {
    "org.projectlombok": "1.18.42",
    "org.jetbrains.kotlin": "1.6.21",
    "maven-compiler-plugin": "3.8.1",
}
_OLDEST_JAVA, _USUAL_JAVA = 8, 17
# The referee's turns go the same way within each range: 3.1.0 gave every turn a frame, 3.4.8 began
# to count them from 1, and 4.5.0 changed how a score is sent.
_ALIKE = {
    ("2.4", "3.0.0"): ("2.11",),
    ("3.1.0", "3.4.7"): ("3.4.5",),
    ("3.4.8", "4.4.4"): ("3.10.1", "3.12.0", "3.15.2", "4.2.1", "4.3.0"),
}


class BrokenSources(ToolError):
    """The build failed because of the game's own files, not for want of a tool or a download."""


def stand_ins(version: str) -> list[str]:
    """The published toolkits that play as this one does: those of its major version first, whose
    viewer is the same, and of those the next newer one, which has all that the game can call."""
    wanted = _numbers(version)
    for (oldest, newest), versions in _ALIKE.items():
        if _numbers(oldest) <= wanted <= _numbers(newest):
            newer = [other for other in versions if _numbers(other) > wanted]
            older = [other for other in reversed(versions) if _numbers(other) < wanted]
            return sorted([*newer, *older], key=lambda other: _numbers(other)[0] != wanted[0])
    return []


class Pom:
    def __init__(self, data: bytes) -> None:
        try:
            self._root = ElementTree.fromstring(data.lstrip())
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise BrokenSources(f"pom.xml is not valid XML: {error}") from None
        for element in self._root.iter():
            element.tag = element.tag.rpartition("}")[2]
        self._root.attrib.clear()

    def __bytes__(self) -> bytes:
        return ElementTree.tostring(self._root, "unicode").encode()

    @property
    def toolkit_version(self) -> str:
        """Empty if the game brings a toolkit of its own."""
        parts = {
            self._value(p, "artifactId"): self._value(p, "version") for p in self._toolkit_parts()
        }
        return parts.get("core") or next(iter(parts.values()), "")

    @property
    def named_paths(self) -> set[str]:
        """What may be a path in the project, such as that of a jar or of more sources."""
        base = r"^(file:/*)?\$\{(project\.)?basedir\}/"
        tags = ("systemPath", "url", "directory", "sourceDirectory", "sourceDir", "source")
        texts = (e.text.strip() for e in self._root.iter() if e.tag in tags and e.text)
        return {re.sub(base, "", text) for text in texts}

    def depend_on(self, group: str, artifact: str, version: str) -> None:
        if (found := self._dependency(artifact)) is None:
            found = ElementTree.SubElement(_child(self._root, "dependencies"), "dependency")
        for tag, text in (("groupId", group), ("artifactId", artifact), ("version", version)):
            _child(found, tag).text = text

    def use_toolkit(self, version: str) -> None:
        for part in self._toolkit_parts():
            _child(part, "version").text = version

    def lift(self) -> None:
        """Change what stops an old game on JDK 17, and drop what only its tests need."""
        version, dependencies = self.toolkit_version, _child(self._root, "dependencies")
        for dependency in list(dependencies):
            if self._value(dependency, "scope") == "test":
                dependencies.remove(dependency)
        if version and self._dependency("runner") is None:  # it holds the viewer
            self.depend_on(TOOLKIT, "runner", version)
        self.depend_on(*_GUICE)
        for group, artifact, least in _LIBRARIES:
            own = self._dependency(artifact)
            if own is None or _numbers(self._value(own, "version")) < _numbers(least):
                self.depend_on(group, artifact, least)
        for element in self._root.findall(".//*[version]"):
            for name in (self._value(element, "groupId"), self._value(element, "artifactId")):
                if _numbers(self._value(element, "version")) < _numbers(_OLDEST.get(name, "")):
                    _child(element, "version").text = _OLDEST[name]
        self._lift_language()

    def _lift_language(self) -> None:
        properties = _child(self._root, "properties")
        encoding = _child(properties, "project.build.sourceEncoding")
        encoding.text = encoding.text or "UTF-8"
        for name in ("source", "target"):
            level = _child(properties, f"maven.compiler.{name}")
            level.text = level.text or str(_USUAL_JAVA)
        for element in self._root.iter():
            if element.tag.removeprefix("maven.compiler.") in ("source", "target", "release"):
                found = re.fullmatch(r"(?:1\.)?(\d+)", self._expand(element.text))
                if found and int(found[1]) < _OLDEST_JAVA:
                    element.text = str(_OLDEST_JAVA)
                elif found and int(found[1]) > _USUAL_JAVA:  # often just its author's newest JDK
                    element.text = "${java.specification.version}"

    def _toolkit_parts(self) -> Iterator[Element]:
        dependencies = self._root.iter("dependency")
        return (each for each in dependencies if self._value(each, "groupId") == TOOLKIT)

    def _dependency(self, artifact: str) -> Element | None:
        own = self._root.iterfind("dependencies/dependency")
        return next((each for each in own if self._value(each, "artifactId") == artifact), None)

    def _value(self, element: Element, tag: str) -> str:
        return self._expand(element.findtext(tag))

    def _expand(self, text: str | None) -> str:
        values = {each.tag: each.text for each in self._root.iterfind("properties/*")}
        for _ in range(2):  # a property may name another
            text = re.sub(r"\$\{(.*?)\}", lambda name: values.get(name[1]) or "", text or "")
        return (text or "").strip()


def _child(parent: Element, tag: str) -> Element:
    found = parent.find(tag)
    return ElementTree.SubElement(parent, tag) if found is None else found


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,9}", version)))
