import pytest

from cannonade_bots.phases.designs import damage_rate
from cannonade_core.api import BuildingDef, Chosen
from cannonade_core.sim.values.space import gap

BARRAGE = """
name = "Post"
[behaviours.trigger]
on = "pressed"
key = "g"
cooldown = 60
"""


def test_a_gun_is_worth_more_for_what_its_shot_does(workshop):
    workshop.write("statuses/chilled.toml", 'name = "C"\nseconds = 5\nmodifiers.reload.times = 2')
    workshop.write("projectiles/frost.toml", 'extends = "shell"\neffects.status.id = "chilled"')
    workshop.write("projectiles/balm.toml", 'extends = "shell"\neffects.heal.amount = 4')
    for shot in ("frost", "balm"):
        gun = f'extends = "cannon"\nbehaviours.cannon.projectile = "{shot}"'
        workshop.write(f"buildings/{shot}.toml", gun)
    match = workshop.lay_out(".").match
    guns = [match.catalog.get(BuildingDef, name) for name in ("balm", "cannon", "frost")]
    assert [damage_rate(gun, match) for gun in guns] == [3, 5, 12.5]


@pytest.mark.parametrize(
    ("effect", "pressed_at"),
    [
        ('damage = { amount = 5, to = { around = "tile", radius = 1 } }', [(7, 0)]),
        ("destroy = {}", []),
    ],
)
def test_a_bot_presses_a_key_where_it_does_most_good_or_not_at_all(workshop, effect, pressed_at):
    workshop.write("buildings/post.toml", f"{BARRAGE}effects.{effect}")
    arena = workshop.lay_out("p . . C . . C C C", {"p": "post", "c": "cannon"}, players=["knight"])
    arena.run(3)
    assert [command.tile for _, command in arena.match.log] == pressed_at


def test_a_bot_wastes_no_barrage_on_what_is_immune(workshop):
    effect = 'effects.damage = { amount = 5, to.around = "tile" }'
    workshop.write("buildings/post.toml", BARRAGE + effect)
    board = "p . K K K . %\n. . K K K . .\n. . K K K . ."
    arena = workshop.lay_out(board, {"p": "post", "k": "duel_castle"}, players=["knight"])
    arena.run(3)
    assert [command.tile for _, command in arena.match.log] == [(6, 2)]


def test_a_bot_puts_an_aura_where_it_covers_most(workshop):
    workshop.write("statuses/drilled.toml", 'name = "D"\nmodifiers.reload.times = 0.5')
    aura = 'behaviours.aura = { status = "drilled", to = { radius = 1, roles = ["fires"] } }'
    workshop.write("buildings/drum.toml", f'name = "Drum"\ndraw_weight = 1\n{aura}')
    mode = 'extends = "versus"\nbuildings.ids = ["drum"]\nrules.wall_seconds = 1'
    workshop.write("modes/drums.toml", mode)
    board = """
        # # # # # # # # # # # # # . . . . .
        # k k k . . . . . . . . # . . K K K
        # k k k . . . . c . c . # . . K K K
        # k k k . . . . . . . . # . . K K K
        # c . . . . . . c . . . # . . . . .
        # # # # # # # # # # # # # . . . . .
    """
    arena = workshop.lay_out(
        board, {"k": "castle", "c": "cannon"}, mode="drums", players=["knight"]
    )
    entities = arena.match.entities

    def drums():
        return [e for e in entities if e.definition.id == "test:drum"]

    arena.run_until(drums, within=30)
    assert (
        sum(gap(drums()[0].tile, 1, gun.tile, 1) == 1 for gun in entities.with_role("fires")) == 3
    )


def test_a_bot_shuns_a_choice_that_harms_it(workshop):
    mode = """
extends = "versus"
[triggers.gift]
every = 2
[triggers.gift.effects.offer.choices]
doom = { name = "Doom", effects.lose = {} }
gold = { name = "Gold", effects.count.name = "gold" }
"""
    workshop.write("modes/gifts.toml", mode)
    arena = workshop.start("gifts", players=["squire", "squire"])
    arena.run(8)
    assert [event.label for event in arena.events(Chosen)] == ["gold"] * 6
