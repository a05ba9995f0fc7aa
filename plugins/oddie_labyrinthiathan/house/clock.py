"""The Beast's clock, and the attacks that the House makes."""

from oddie import Aside, Heading, Rule, Setting, Story, Styled
from oddie.parts import Progress
from oddie_labyrinthiathan import stand_ins
from oddie_labyrinthiathan.combat import fights
from oddie_labyrinthiathan.house import defeat, rooms
from oddie_labyrinthiathan.state import Character, Turn, View, Visit
from oddie_labyrinthiathan.travellers import characters
from oddie_labyrinthiathan.wording import subject

REST_HOURS = 2
PATIENCE = Setting(
    "patience", 6, "The hours on the Beast's clock for a lone traveller.", low=2, high=100
)

CLOCK_RULE = Rule(
    "House",
    "stand-in",
    "A failed test, a misfortune or a room left unfaced is an hour on the Beast's clock, and a "
    f"rest is {REST_HOURS}. At {PATIENCE.default} the Beast comes, and a companion vanishes; with "
    "none left, it takes the party. The clock is a third shorter for two travellers, and half as "
    "long for more.",
)


def of(view: View, visit: Visit) -> Progress:
    """A crowd is sooner noticed, which offsets its having more wounds to spare."""
    patience, extra = view.setting(PATIENCE), len(view.state.with_role("traveller")[1:])
    hours = max(patience - extra * (patience // 3), patience - patience // 2)
    return Progress(name="The Beast's clock", segments=hours, filled=min(visit.clock, hours))


def running(view: View) -> list[Progress]:
    return [of(view, visit)] if (visit := view.state.open_visit) else []


def hour(view: View, visit: Visit) -> str:
    clock = of(view, visit)
    return f"{clock.filled} of {clock.segments}"


def tell_hour(turn: Turn, visit: Visit) -> None:
    turn.tell(Aside(f"The Beast's clock stands at {hour(turn, visit)}."))


def attack_is_due(view: View, visit: Visit) -> bool:
    return visit.room.roused or of(view, visit).full


def attack_if_due(turn: Turn, visit: Visit) -> None:
    """Brings on the Beast if its clock is full, or else the foe that a failure has roused."""
    house, room = turn.state, visit.room
    if house.fight or not house.able("traveller"):
        return
    if of(turn, visit).full:
        _beast_comes(turn, visit)
    elif room.roused:
        room.roused, foe = False, house.people.get(room.foe)
        if foe and not foe.beaten:
            turn.tell(f"{subject(foe)} will not let you by.")
            _attack_party(turn, foe, room.form)


def _beast_comes(turn: Turn, visit: Visit) -> None:
    house = turn.state
    rooms.leave(turn, visit)
    visit.clock = 0
    coming = stand_ins.rolled(turn, "comings")
    turn.tell(Heading("The Beast comes"), coming.main("coming"))
    companions = house.with_role("companion")
    if not companions:
        turn.tell("There is nobody left for it to take but you.")
        defeat.take_the_party(house)
        return
    taken = turn.pick(companions)
    characters.remove(turn, taken)
    turn.tell(Story([Styled(f"{taken} is gone. ", "bad"), stand_ins.line(turn, "vanishings")]))
    if len(companions) == 1:
        turn.tell(Aside("That was the last companion. Next time, it comes for you."))
    known = house.with_role("beast")
    model = stand_ins.named(turn, "beast", characters.BEAST)
    beast = known[0] if known else rooms.send_foe(turn, characters.BEAST, "beast", model)
    visit.room.foe = beast.name
    _attack_party(turn, beast, coming["form"].casefold())


def _attack_party(turn: Turn, foe: Character, form: str) -> None:
    house = turn.state
    house.last = None
    if fights.side_of(foe) in map(fights.side_of, house.with_role("traveller")):
        foe.side = "The House"  # No side= can be this, since those are kept in lower case.
    form = form if form in fights.FORMS else fights.FORMS[0]
    fights.begin(turn, [*house.able("traveller"), foe], form)
