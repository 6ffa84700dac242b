"""What GLSL leaves undefined or reserves. Software GL forgives it, and a graphics card may not."""

import re
from pathlib import Path

import pytest

SHADERS = sorted((Path(__file__).parents[4] / "cannonade_arcade").rglob("*.glsl"))
RESERVED = (
    "active|asm|buffer|cast|class|common|double|enum|extern|external|filter|fixed|goto|half|inline"
    "|input|interface|long|namespace|noise[1-4]|output|packed|partition|patch|precise|public"
    "|resource|sample|shared|short|sizeof|static|template|this|typedef|union|unsigned|using"
)
FAULTS = {
    "smoothstep with falling edges: use fade": lambda code: [
        call[0]
        for call in re.finditer(r"\b(?:smoothstep|fade)\((-?[\d.]+), (-?[\d.]+),", code)
        if float(call[1]) >= float(call[2])
    ],
    "atan that may get two zeros: use bearing": re.compile(r"\batan\((?!way\.y).*").findall,
    "pow of what may be below 0": re.compile(r"\bpow\((?!max\(|1\.0 - spent,).*").findall,
    "a lookup in a branch: use textureLod": re.compile(r"(?m)^ {8}.*\btexture\(.*").findall,
    "a reserved word": re.compile(rf"\b(?:{RESERVED})\b").findall,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_no_shader_has(fault):
    codes = {path.name: re.sub("//.*", "", path.read_text("ascii")) for path in SHADERS}
    assert codes
    assert {name: found for name, code in codes.items() if (found := FAULTS[fault](code))} == {}
