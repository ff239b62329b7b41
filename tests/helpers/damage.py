"""Seeded damage to a document of tables and lists, for the tests of readers."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

EXTREMES = [-1, 0, 1, 0.5, 2**31, 10**30, "", "snake", "a:b"]
anything = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 99) | st.floats() | st.text(max_size=3) | st.sampled_from(EXTREMES),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "x", ""]), inner, max_size=2),
    max_leaves=4,
)


def examples(count):
    return settings(max_examples=count, suppress_health_check=[HealthCheck.function_scoped_fixture])


def damage(data, place):
    """Replaces or removes one entry, at any depth."""
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not (place[key] and isinstance(place[key], dict | list) and data.draw(st.integers(0, 3))):
            break
        place = place[key]
    if data.draw(st.integers(0, 7)):
        place[key] = data.draw(anything)
    else:
        del place[key]
