from importlib.metadata import entry_points

from oddie_adapters.plugin_kit.entry_points import installed_entry_points


def test_it_finds_and_loads_what_importlib_does(tmp_path, monkeypatch):
    for folder, record, text in (
        ("later", "twice-1.0.dist-info", "[oddie]\nhidden = os\n"),
        ("first", "Twice-2.0.dist-info", "[oddie]\n# no = no\njoin = os:path.join [x]\n[b]\nc = d"),
        ("first", "old.egg-info", "[console_scripts]\na = b\n\n[oddie]\nplain=json\n"),
    ):
        (tmp_path / folder / record).mkdir(parents=True)
        (tmp_path / folder / record / "entry_points.txt").write_text(text)
        monkeypatch.syspath_prepend(tmp_path / folder)
    ours = {point.name: point.load() for point in installed_entry_points()}
    assert ours == {point.name: point.load() for point in entry_points(group="oddie")}
    assert {"join", "plain", "sparks"} <= ours.keys()
