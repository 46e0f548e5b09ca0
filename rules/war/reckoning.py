"""W2 to W7 as plain functions of the dice. Resolving a clash and counting its odds both use these."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, floor

from msgspec.structs import replace

from rules.core.amounts import Amount, total
from rules.core.messages import Phrase, msg
from rules.core.people import Person, active_person
from rules.core.realms import Realm
from rules.core.state import State
from rules.court.rolls import matching_traits, trait_lines
from rules.court.sheets import keeps_bonuses
from rules.war.forces import power
from rules.war.records import FLANKS, Clash, Flank, Host, Side, War, WarRules, arm_of, figures

Bonus = Callable[[State, Clash, Flank], Amount]


def side_name(state: State, side: Side) -> Phrase:
    name = state.get(Realm, side.leader).name
    return name if len(side.hosts) == 1 else msg("war.coalition", name=name)


def clash_date(state: State, clash: Clash) -> Phrase:
    """In a war by land and sea, the year alone does not tell which."""
    both = state.get(War, clash.war).both
    return msg(f"war.year_by_{arm_of(state, clash)}" if both else "calendar.year_only", year=clash.year)


def clash_result(state: State, clash: Clash) -> Phrase:
    if clash.winner is None:
        return msg("war.no_winner")
    return msg("war.won_by", name=side_name(state, clash.sides[clash.winner]))


def with_side(clash: Clash, flank: Flank, side: Side) -> Clash:
    return replace(clash, sides=(clash.sides[0], side) if flank else (side, clash.sides[1]))


def with_host(clash: Clash, flank: Flank, host: Host) -> Clash:
    side = clash.sides[flank]
    hosts = tuple(host if other.realm == host.realm else other for other in side.hosts)
    return with_side(clash, flank, replace(side, hosts=hosts))


def commander_bonus(state: State, clash: Clash, host: Host) -> Amount:
    """W3. One who leaves play before the battle commands no more."""
    if not host.commander or not (clash.stage == "done" or active_person(state, host.commander)):
        return Amount(msg("war.no_commander"), 0, "W3")
    person = state.get(Person, host.commander)
    tag = figures(state).tags.get(arm_of(state, clash), "")
    return total(
        person.name,
        trait_lines(matching_traits(state, person.id, tag), keeps_bonuses(state, person), person.id),
        "W3",
    )


def command_bonus(state: State, clash: Clash, flank: Flank) -> Amount:
    """W3: the average of the commanders who are in the field."""
    hosts = clash.sides[flank].fighting
    summed = total(msg("part.command"), (commander_bonus(state, clash, host) for host in hosts), "W3")
    average = summed.brought_to(summed.exact / len(hosts), msg("part.average", n=len(hosts)))
    return (
        average
        if figures(state).exact_average
        else average.brought_to(floor(average.exact), msg("part.rounded_down"))
    )


def shunned(clash: Clash) -> list[tuple[Flank, Host]]:
    """W2: the armies to be avoided, in the order of their dice. The first side tries first."""
    return [(flank, host) for flank in FLANKS[::-1] for host in clash.sides[flank].hosts if host.shunned]


def stake_bonus(state: State, clash: Clash, flank: Flank) -> Amount:
    """W4."""
    home = Amount(msg("part.home"), figures(state).home_bonus * (clash.home == flank), "W4")
    return total(msg("number.bonus"), [command_bonus(state, clash, flank), home], "W4")


def powers(state: State, clash: Clash, flank: Flank) -> list[int]:
    arm = arm_of(state, clash)
    return [power(state, host.realm, arm) for host in clash.sides[flank].fighting]


def circumstances(side: Side) -> Amount:
    """W5."""
    if not side.labelled:
        return Amount(msg("part.circumstances"), side.circumstances, "W5")
    lines = (Amount(each.label or msg("part.unlabelled"), each.modifier) for each in side.all_circumstances)
    return total(msg("part.circumstances"), lines, "W5")


def battle_bonus(state: State, clash: Clash, flank: Flank) -> Amount:
    """W5."""
    strength = sum(powers(state, clash, flank))
    lines = [
        Amount(msg("part.power", power=strength), strength // figures(state).power_a_point, "W5"),
        command_bonus(state, clash, flank),
        circumstances(clash.sides[flank]),
    ]
    return total(msg("number.bonus"), lines, "W5")


def exact_loss(rules: WarRules, lead: Fraction, stake: int) -> Fraction:
    """W6: a side's loss before rounding. `lead` is its own total less the enemy's."""
    percent = rules.winner_percent if lead > 0 else 100
    return Fraction(abs(lead.numerator) * stake * percent, lead.denominator * 10_000)


def shares(rules: WarRules, loss: Fraction, strengths: Sequence[int]) -> list[int]:
    """W6: each army's part of a side's loss. Power stops at 0."""
    whole = sum(strengths)
    if not whole:
        return [0] * len(strengths)
    if rules.round_each_share:
        parts = [ceil(loss * strength / whole) for strength in strengths]
    else:
        rounded = ceil(loss)
        parts = [rounded * strength // whole for strength in strengths]
        by_remainder = sorted(range(len(parts)), key=lambda index: -(rounded * strengths[index] % whole))
        for index in by_remainder[: rounded - sum(parts)]:
            parts[index] += 1
    return list(map(min, parts, strengths))


def surviving_faces(rules: WarRules, stake: int) -> tuple[int, ...]:
    """W7."""
    return tuple(face for face in range(1, rules.die + 1) if face > rules.deadly_face and face * 100 > stake)
