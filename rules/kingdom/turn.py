"""The month's steps in their order. A step with nothing to decide is passed without stopping."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.actions import RealmAction
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import Message, msg
from rules.core.modifiers import age_modifiers
from rules.core.refusals import ImpossibleError, Objection, against
from rules.core.state import State
from rules.kingdom import events, upkeep
from rules.kingdom.cities import advance_sites
from rules.kingdom.guards import require_owned
from rules.kingdom.holdings import size
from rules.kingdom.income import collect_taxes
from rules.kingdom.records import PHASE_OF, Omen, Phase, Step, Trouble, Turn, phase_name
from rules.kingdom.territory import release


def step_of(state: State, realm: int) -> Step:
    return state.get(Turn, realm).step


def loss_is_due(state: State, realm: int) -> bool:
    return step_of(state, realm) == "loss" and upkeep.must_lose_hex(state, realm)


def _enter(draft: Draft, realm: int, phase: Phase) -> None:
    """Stand at the start of a phase."""
    if phase == "upkeep" and size(draft, realm):
        draft.update(Turn, realm, step="stability")
    elif phase in ("upkeep", "improvement"):
        draft.update(Turn, realm, step="improvement", limit_size=size(draft, realm))
    else:
        draft.update(Turn, realm, step=phase)
        settle_event_step(draft, realm)


def settle_event_step(draft: Draft, realm: int) -> None:
    """In the Event phase, stand at the next event, or at the check if there is none."""
    if PHASE_OF.get(step_of(draft, realm)) == "event":
        draft.update(Turn, realm, step="event" if events.next_event(draft, realm) else "event_check")


def begin_month(draft: Draft, realm: int) -> None:
    draft.put(Turn(realm))
    if draft.find(Omen, realm):
        draft.update(Omen, realm, this_month=True)
    for trouble in events.troubles_of(draft, realm):
        draft.put(replace(trouble, played=False))
    advance_sites(draft, realm)
    _enter(draft, realm, "upkeep")


def _finish_upkeep(draft: Draft, realm: int) -> None:
    upkeep.close_upkeep(draft, realm)
    _enter(draft, realm, "improvement")


class TakeStep(RealmAction, frozen=True):
    """Play the step at which a kingdom stands."""

    def title(self, state: State) -> Message:
        return msg(f"step.{step_of(state, self.realm)}")

    def objections(self, state: State) -> Iterator[Objection]:
        if loss_is_due(state, self.realm):
            yield against("K14", "refusal.must_lose_hex")

    def apply(self, draft: Draft) -> None:
        realm = self.realm
        draft.setup = draft.ruling = False  # a month that is played is played in full
        step = step_of(draft, realm)
        draft.topic = PHASE_OF.get(step, "")
        match step:
            case "stability" if not size(draft, realm):
                _enter(draft, realm, "improvement")
            case "stability":
                upkeep.open_upkeep(draft, realm)
                if upkeep.must_lose_hex(draft, realm):
                    draft.update(Turn, realm, step="loss")
                else:
                    _finish_upkeep(draft, realm)
            case "loss":
                _finish_upkeep(draft, realm)
            case "improvement":
                _enter(draft, realm, "income")
            case "income":
                collect_taxes(draft, realm)
                age_modifiers(draft, realm)
                _enter(draft, realm, "event")
            case "event":
                coming = events.next_event(draft, realm)
                if isinstance(coming, Trouble):
                    events.repeat_trouble(draft, coming)
                elif coming:
                    events.play_omen(draft, coming)
                settle_event_step(draft, realm)
            case "event_check":
                events.foresee(draft, realm)
                draft.update(Turn, realm, step="done")
        draft.topic = ""


class LoseHex(RealmAction, frozen=True):
    """K14: the rulers' choice of the hex that Unrest takes."""

    hex: Hex

    def objections(self, state: State) -> tuple[()]:
        require_owned(state, self.realm, self.hex, "K14")
        if not loss_is_due(state, self.realm):
            raise ImpossibleError("refusal.no_loss_due")
        return ()

    def apply(self, draft: Draft) -> None:
        draft.topic = PHASE_OF["loss"]
        release(draft, self.realm, self.hex, "journal.hex_lost")
        _finish_upkeep(draft, self.realm)
        draft.topic = ""


class SetPhase(RealmAction, frozen=True):
    """The GM puts the turn at the start of a phase, with the month's limits unused."""

    ruling = True
    phase: Phase | None  # None leaves it where it stands
    had_event: bool = False

    def apply(self, draft: Draft) -> None:
        if self.had_event != draft.get(Turn, self.realm).had_event:
            draft.update(Turn, self.realm, had_event=self.had_event)
            draft.log(self.realm, msg("part.after_event" if self.had_event else "part.after_quiet"))
        if self.phase:
            draft.update(Turn, self.realm, used={})
            _enter(draft, self.realm, self.phase)
            draft.log(self.realm, msg("journal.phase_set", phase=phase_name(self.phase)))
