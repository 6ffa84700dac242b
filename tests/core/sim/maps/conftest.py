import pytest

HALF = """
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
~ . . . . . . . . . . . . . . . . ~
~ . . . . . . . . . . . . . . 1 1 ~
~ . . . . . . . . . . . . . . 1 1 ~
~ . . . . . k k k . . . . . . . . ~
~ . . . . . k k k . . . . . . . . ~
~ . . . . . k k k . . . . . . . . ~
~ . . . . . . . . . . . . . . ^ . ~
~ . . . . . . . . . . . . . . . . ~
~ . . . . . . . . . . . . . . . . ~
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
"""
LEGEND = 'k = { role = "castle" }\n"^" = "mountain"\n1 = { zone = "hill" }\n'


@pytest.fixture
def draw(workshop):
    """Writes the map `isle`: half an island, with `marks` by tile. Its top row is on line 4."""

    def write(marks=(), more="", mirror="z", drawing=HALF, top="name = 'Isle'"):
        rows = [line.split() for line in drawing.strip().splitlines()]
        for (x, z), symbol in dict(marks).items():
            rows[-1 - z][x] = symbol
        text = "".join(" ".join(row) + "\n" for row in rows)
        copies = f'mirror = "{mirror}"' if mirror else ""
        file = f'{top}\n{copies}\ndrawing = """\n{text}"""\n[legend]\n{LEGEND}{more}\n'
        workshop.write("maps/isle.toml", file)

    return write
