"""Playing a forecast's futures in other processes, so that every core works and the window stays free."""

import gc
import multiprocessing
import os
import pickle
import signal
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from random import Random
from threading import Event, Thread

from rules.core.messages import Message, msg
from rules.core.questions import Question, Roll
from rules.core.refusals import ImpossibleError
from rules.core.state import Campaign
from rules.forecast.bands import Outlook, outlook
from rules.forecast.futures import Brief, Future, play_future

MOST_PROCESSES = 6
LOOK_SECONDS = 0.05  # between two looks at whether the run has been stopped


class _Luck:
    """One month's dice in one future, the same under every plan.

    Each size of die has its own sequence, so that one more check under a plan does not change the events.
    """

    def __init__(self, future: int, month: int) -> None:
        self._seed = f"{future} {month}"
        self._dice: dict[int, Random] = {}

    def answer(self, question: Question) -> int | None:
        if not isinstance(question, Roll):
            return None
        if question.sides not in self._dice:
            self._dice[question.sides] = Random(f"{self._seed} {question.sides}")
        return self._dice[question.sides].randint(1, question.sides)


def play(state: Campaign, brief: Brief, number: int) -> list[Future]:
    """The future of this number, under each plan."""
    return [play_future(state, brief, plan, partial(_Luck, number)) for plan in brief.plans]


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _work(pipe: Connection, numbers: range) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    Thread(target=_die_with_parent, daemon=True).start()
    gc.set_threshold(100_000)  # records make no cycles, and the search for them takes a twentieth of the time
    try:
        records, brief = pipe.recv()
        state = Campaign.of(records)
        for number in numbers:
            pipe.send(play(state, brief, number))
    except ImpossibleError as error:
        pipe.send(error.objection.reason)
    except (EOFError, OSError):
        return  # nobody is listening any more


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run:
    """A forecast under way. Call `collect` from time to time; nothing here waits for a process.

    A thread attends each process. It gets the campaign as bytes, because reading a state writes to it.
    """

    def __init__(self, state: Campaign, brief: Brief, futures: int) -> None:
        self.state, self.brief, self.wanted = state, brief, futures
        self.played: list[list[Future]] = []
        self.failure: Message | None = None
        self._news: SimpleQueue[list[Future] | Message] = SimpleQueue()
        self._stopped = Event()
        job = pickle.dumps(([record for kind in list(state.tables) for record in state.all(kind)], brief))
        count = min(_cores(), MOST_PROCESSES, futures)
        for first in range(count):
            Thread(target=self._attend, args=(job, range(first, futures, count)), daemon=True).start()

    @property
    def over(self) -> bool:
        return self._stopped.is_set() or len(self.played) == self.wanted

    def stop(self) -> None:
        self._stopped.set()

    def collect(self) -> None:
        while not self._news.empty():
            news = self._news.get()
            if isinstance(news, Message):
                self.failure = news
                self.stop()
            else:
                self.played.append(news)

    def outlooks(self) -> list[Outlook]:
        """One for each plan, from the futures that have been collected."""
        return [outlook(futures) for futures in zip(*self.played, strict=True)]

    def _attend(self, job: bytes, numbers: range) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy Qt and the open file
        try:
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, numbers), daemon=True)
            with ours:
                with theirs:
                    process.start()
                try:
                    ours.send_bytes(job)
                    left = len(numbers)
                    while left and not self._stopped.is_set():
                        if ours.poll(LOOK_SECONDS):
                            self._news.put(ours.recv())
                            left -= 1
                finally:
                    process.terminate()
                    process.join()
        except (EOFError, OSError):
            self._news.put(msg("forecast.broken"))
