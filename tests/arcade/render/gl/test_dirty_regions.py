import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from cannonade_arcade.render.camera import Camera
from cannonade_arcade.render.gl.dirty_regions import DirtyRegions

SIZE = (640, 360)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(seed=st.integers(0, 999), changes=st.integers(1, 8), begin=st.integers(0, 30))
def test_a_large_change_is_redrawn_within_45_frames_however_many_small_ones_follow(
    seed, changes, begin
):
    random, camera = np.random.default_rng(seed), Camera((40, 28), SIZE)
    regions = DirtyRegions(camera.view.matrix, SIZE)
    regions.take()
    fresh = np.zeros(SIZE, bool)
    for frame in range(-begin, 45):
        if frame == 0:
            regions.mark_stale((0, 0, 20, 28, 0))
            fresh[:] = False
        for x, z in random.integers(0, (40, 28), (changes, 2)).tolist():
            regions.mark_stale((x, z, x + 1, z + 1, 1))
        for left, bottom, width, height in regions.take(0.06, most=1):
            fresh[left : left + width, bottom : bottom + height] = True
    places = [camera.project((x + 0.5, 0, z + 0.5)) for x in range(20) for z in range(28)]
    assert all(fresh[int(x), int(y)] for x, y in places)
