"""Each law, as a label and as a notice on arrival."""

from collections.abc import Iterable

from barrowdeep.content.vocabulary import Law

LAWS: dict[Law, tuple[str, str]] = {
    "peaceful": ("Peaceful", "There is peace here: nothing hostile works."),
    "no_hunger": ("", "Neither food nor light is used up here."),
    "no_death": ("No death", "Nobody dies here: the beaten are carried back to town."),
    "non_lethal": ("No death", "Losing here costs some of your pack, but not your life."),
    "final_death": ("Death is final", "Death here is final, however many lives you have."),
    "one_way": ("One way", "No stairs lead back. The way out is through."),
    "no_recall": ("No recall", "No word of recall reaches this place."),
    "no_recall_in": ("No recall in", "Recall will take you out of here, but never bring you back."),
    "recall_from_last": ("Recall at the end", "Recall works only from the final floor."),
    "recall_allowed": ("Recall allowed", "From this floor, for once, recall will work."),
    "no_map": ("No map", "The ways here slip from your mind as soon as they are out of sight."),
    "no_magic_map": ("No magic map", "No magic will map this place."),
    "no_genocide": ("No genocide", "No word of banishment has power here."),
    "no_destruction": ("No destruction", "The ground here is proof against quake and ruin."),
    "no_uniques": ("No uniques", "Nobody of name walks here."),
    "own_uniques": ("", "Those of name may walk here even while they walk elsewhere."),
    "vaults_anchor": ("Vaults anchor", "No magic will carry you out of a vault on this floor."),
    "winners_only": ("Winners only", "Only winners come this far."),
    "private": ("Alone", "You are alone here, and nobody can follow."),
    "turn_based": ("Turn-based", "Nothing here moves until you do."),
    "no_feelings": ("", ""),
    "exp_from_treasure": ("", "Only treasure and discovery bring experience. Killing brings none."),
    "death_at_zero": ("", ""),
    "auto_pickup": ("", ""),
    "uncharted": ("", "The ways here stay in mind only while you are mapping them."),
    "battlefield": ("Battlefield", "There is no way on from here but retreat or victory."),
}


def law_labels(laws: Iterable[Law]) -> list[str]:
    held = set(laws)
    if "recall_allowed" in held:
        held -= {"no_recall", "recall_from_last"}
    return [label for law, (label, _) in LAWS.items() if law in held and label]
