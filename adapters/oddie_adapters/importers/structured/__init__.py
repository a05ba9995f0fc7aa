"""Files that a program wrote or reads, in which a grammar says where each table is.

Each format is a module with a `read`. What they share:

| `tree`, `yaml_tree`, `syntax_errors` | JSON and YAML as plain values |
| `rows`, `found`, `keys`, `drafting` | The ways in which such values hold the rows of one table |
| `program_files` | The settings, templates and translations that only look like lists |
| `generator`, `scanner` | Entries that call on other lists, choose among words and keep variables |
"""

FORMATS = (
    "inspiration_pad",
    "hex_describe",
    "perchance",
    "foundry",
    "datasworn",
    "dataforged",
    "five_e_tools",
    "tracery",
    "lists",
    "toml",
)
"""The modules that read them, with the easiest to recognise first."""
