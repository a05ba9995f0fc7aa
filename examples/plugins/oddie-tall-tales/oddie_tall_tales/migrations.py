"""How games saved by earlier versions catch up. Each function takes and gives a state's JSON."""


def move_scores_to_tellers(saved: dict) -> dict:
    """Version 1 kept the cheers apart, as `scores`."""
    for name, cheers in saved.pop("scores", {}).items():
        saved["tellers"][name]["cheers"] = cheers
    return saved


def gather_the_choice(saved: dict) -> dict:
    """Version 2 kept a chosen tale apart from its hand, and no name on a teller."""
    asked = list(saved["tellers"]) if 1 <= saved.get("round", 0) <= 3 else []
    saved["choice"] = {"asked": asked, "sealed": True, "answers": {}}
    for name, teller in saved["tellers"].items():
        teller["name"] = name
        if teller.get("chosen"):
            teller["hand"].append(teller["chosen"])
            saved["choice"]["answers"][name] = str(len(teller["hand"]))
    return saved
