"""Makes up command lines, from sensible to absurd, knowing only what plugins declare."""

from oddie import arg, quote
from oddie._declarations.arguments import Line
from oddie._declarations.command import is_wrapper

NAMES = ["Ada", "Bo", "Cy", "Zoë", '"Old Tom"', "bob", "ann", "you", "Goblin", "1", "north"]
PHRASES = ["the lamp gutters", "is it locked?", "hp=7 str=3", "hp-2", "gold +5", "doom 6", "d20+hp"]
NUMBERS = ["0", "1", "2", "3", "6", "20", "100", "-1", "+2", "1000000", "9" * 30, "1.5", "٣", "²"]
JUNK = [
    *("", '"', '""', '" "', "'", "“ ”", "=", "a=", "=b", "a=b=c", ":", ",", ";", "#", "/", "\\"),
    *("{}", "{0}", "%s", "[red]", "[[a]]", "<b>&_*", "@room", "../x", "(", ")", "*", ".", "-", "+"),
    *(
        "\x00",
        "\x1b[2J",
        "\n",
        "\t",
        "\u00a0",
        "\u200b",
        "\u202e",
        "\ud800",
        "İ",
        "ß",
        "🎲",
        "e\u0301",
    ),
    *("rolled", "all", "yes", "none", "nan", "x" * 61, "x" * 10_001, "a " * 3_000, "(" * 200),
]
MODIFIERS = ["kh1", "kl2", "dl1", "dh9", "!", "!!", "!>4", "r1", "ro<3", ">=5", "f1", "min2", "adv"]
DICE = ["6", "6", "20", "20", "8", "100", "%", "F", "66", "1", "0", "1000000"]


class Writer:
    def __init__(self, chance):
        self.chance = chance
        self.pick = chance.choice
        self.kin = []

    def line(self, commands, own, offered, heard, complete):
        """`own` are the system's commands; `heard`, the words of the last reply."""
        self.commands, self.heard, self.complete = commands, heard or NAMES, complete
        command = self.pick(self.pick([own, own, commands, commands, self.kin]) or commands)
        # Commands that share a module go together, as undo and redo do.
        self.kin = [each for each in commands if each.run.__module__ == command.run.__module__]
        makers = {
            lambda: self.pick(offered or ["status"]): 35,
            lambda: self.pick(command.examples or [command.name]): 20,
            lambda: self.declared(command): 40,
            lambda: f"{self.pick(['roll', 'odds', ''])} {self.dice()}": 3,
            lambda: " ".join(self.chance.choices(JUNK + NUMBERS, k=3)): 2,
        }
        line = self.chance.choices(list(makers), list(makers.values()))[0]()
        if self.chance.random() < 0.12:
            line = self.wrapped(line)
        if self.chance.random() < 0.06:
            line += " rolled " + " ".join(self.chance.choices(NUMBERS[:8], k=self.pick([1, 2, 3])))
        while self.chance.random() < 0.15:
            line = self.mutated(line)
        return line

    def declared(self, command):
        line = self.pick(command.names)
        for argument in command.args:
            if argument.required or self.chance.random() < 0.5:
                line += " " + self.value(argument, line)
        return line

    def value(self, argument, line):
        key = f"{argument.name}=" * argument.option
        if isinstance(argument, arg.Flag):
            return argument.name
        if isinstance(argument, arg.Bonus):
            return f"{self.pick([-argument.high, -2, 1, 3, argument.high]):+}"
        if isinstance(argument, arg.Number):
            low, high = argument.low, argument.high
            return key + str(self.pick([low, low + 1, self.chance.randint(low, low + 9), high]))
        if isinstance(argument, Line):
            return self.declared(self.pick(self.commands))
        if self.chance.random() < (0.9 if isinstance(argument, arg.Choice) else 0.4):
            suggested = [each for each in self.complete(f"{line} ") if each.startswith(key)]
            if suggested:
                return self.pick(suggested)
        return key + self.word()

    def word(self):
        kinds = [
            NAMES,
            PHRASES,
            NUMBERS,
            JUNK,
            self.heard,
            [quote(self.pick(PHRASES)), self.dice()],
        ]
        return self.pick(self.chance.choices(kinds, [6, 2, 2, 2, 2, 1])[0])

    def dice(self):
        count = self.pick(["", "", "1", "2", "4", "10", "0", "100", "10000"])
        dice = f"{count}d{self.pick(DICE)}" + "".join(
            self.chance.sample(MODIFIERS, self.pick([0, 0, 1, 2]))
        )
        shape = self.pick(["{}", "{}", "{}", "{}+3", "({})", "3#{}", "100#{}", "-{}"])
        more = self.pick("+-*/") + self.dice() if self.chance.random() < 0.3 else ""
        return shape.format(dice + more)

    def wrapped(self, line):
        wrapper = self.pick([command for command in self.commands if is_wrapper(command)])
        start = wrapper.name
        for argument in wrapper.args[:-1]:
            start += " " + self.value(argument, start)
        return f"{start} {line}"

    def mutated(self, line):
        words = line.split(" ")
        at, cut = self.chance.randrange(len(words)), self.chance.randint(0, len(line))
        return self.pick(
            [
                " ".join(words[:at] + words[at + 1 :]),
                " ".join(words[: at + 1] + words[at:]),
                " ".join([*words[:at], self.word(), *words[at + 1 :]]),
                f"{line} {self.word()}",
                line[:cut],
                line[:cut] + self.pick(JUNK) + line[cut:],
                line.upper(),
                self.pick("/!") + line,
            ]
        )
