from itertools import combinations

import numpy as np
import pytest

from cannonade_arcade.render.team_colours import NOBODY, TEAM_COLOURS, emblem

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "usual": np.identity(3),
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ = np.array([(0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)])


def lab(colour, sight):
    linear = np.clip(np.dot(SIGHTS[sight], (np.array(colour) / 255) ** 2.2), 0, 1)
    x, y, z = np.cbrt(TO_XYZ @ linear)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("sight", SIGHTS)
def test_four_seats_and_nobody_stay_apart_for_every_sight(sight):
    for one, other in combinations((*TEAM_COLOURS[:4], NOBODY), 2):
        apart = np.linalg.norm(lab(one.colour, sight) - lab(other.colour, sight))
        assert apart > 25, (one.name, other.name)


def test_every_seat_has_an_emblem_of_its_own():
    marks = [np.asarray(emblem(seat, 24))[..., 3] > 127 for seat in range(len(TEAM_COLOURS))]
    for one, other in combinations(marks, 2):
        assert (one != other).mean() > 0.05
