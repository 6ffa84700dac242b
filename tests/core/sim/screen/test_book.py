from cannonade_core.api import BuildingDef
from cannonade_core.sim.screen.book import book_lines


def test_the_book_tells_what_triggers_auras_shots_and_their_statuses_do(workshop):
    workshop.write(
        "statuses/burning.toml",
        """
name = "Burning"
seconds = 4
modifiers.reload.times = 2
behaviours.trigger = { every = 1, effects.damage.amount = 2, effects.burst = {} }
""",
    )
    workshop.write("projectiles/torch.toml", 'extends = "shell"\neffects.status.id = "burning"')
    workshop.write(
        "buildings/brazier.toml",
        """
extends = "cannon"
behaviours.cannon.projectile = "torch"
behaviours.aura = { status = "burning", to = { radius = 2, side = "enemy", roles = ["fires"] } }
[behaviours.trigger]
on = "destroyed"
when.activity = "battle"
effects.damage = { amount = 30, to.radius = 1 }
""",
    )
    catalog = workshop.load()
    assert list(map(str, book_lines(catalog.get(BuildingDef, "brazier"), catalog))) == [
        "A hit does 10 damage.",
        "It reloads in 2 s.",
        "It reaches from 1 to 65 tiles.",
        "Each hit on it makes its reload 1.5 times as long.",
        "Its shot makes what it hits Burning for 4 s.",
        "While it works, it keeps enemy guns within 2 tiles Burning.",
        "When it is destroyed (in battle), it deals 30 damage to all things within 1 tile.",
        "Burning: reload times 2.",
        "Burning: Every 1 s, it deals 2 damage to itself.",
    ]
