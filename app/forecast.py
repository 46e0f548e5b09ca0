"""Playing a forecast's futures in other processes, so that every core works and the window stays free."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess
from random import Random
from threading import Thread

from rules.core.messages import Message, msg
from rules.core.questions import Question, Roll
from rules.core.refusals import ImpossibleError
from rules.core.state import Campaign
from rules.forecast.bands import Outlook, outlook
from rules.forecast.futures import Brief, Future, play_future

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

MOST_PROCESSES = 6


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
    """It says when it is ready, so that sending it the campaign is quick, and stays until it is ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer
    Thread(target=_die_with_parent, daemon=True).start()
    gc.set_threshold(100_000)  # records make no cycles, and the search for them takes a twentieth of the time
    with suppress(EOFError, OSError):  # nobody is listening any more
        pipe.send(None)
        records, brief = pipe.recv()
        state = Campaign.of(records)
        try:
            for number in numbers:
                pipe.send(play(state, brief, number))
        except ImpossibleError as error:
            pipe.send(error.objection.reason)
        pipe.recv()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run:
    """A forecast under way. Call `collect` often; it never waits for a process.

    There are no threads on this side: one might set off Python's collector, and so delete Qt's objects.
    """

    def __init__(self, state: Campaign, brief: Brief, futures: int) -> None:
        self.state, self.brief, self.wanted = state, brief, futures
        self.played: list[list[Future]] = []
        self.failure: Message | None = None
        self.over = False
        self._workers: list[tuple[BaseProcess, Connection]] = []
        self._job = pickle.dumps(
            ([record for kind in list(state.tables) for record in state.all(kind)], brief)
        )
        count = min(_cores(), MOST_PROCESSES, futures)
        self._shares = [range(first, futures, count) for first in range(count)]
        self.collect()

    def stop(self) -> None:
        self.over = True
        for process, _ in self._workers:
            process.terminate()
        while self._workers:
            process, pipe = self._workers.pop()
            process.join()
            pipe.close()

    def collect(self) -> None:
        """Each call starts one more process, until there are enough."""
        try:
            if self._shares and not self.over:
                self._start(self._shares.pop())
            for _, pipe in self._workers:
                while pipe.poll():
                    self._hear(pipe)
        except (EOFError, OSError):
            self.failure = self.failure or msg("forecast.broken")
        if self.failure or len(self.played) == self.wanted:
            self.stop()

    def outlooks(self) -> list[Outlook]:
        """One for each plan, from the futures that have been collected."""
        return [outlook(futures) for futures in zip(*self.played, strict=True)]

    def _start(self, numbers: range) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy Qt and the open file
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_work, args=(theirs, numbers), daemon=True)
            process.start()
        self._workers.append((process, ours))

    def _hear(self, pipe: Connection) -> None:
        news: list[Future] | Message | None = pipe.recv()
        if news is None:
            pipe.send_bytes(self._job)
        elif isinstance(news, Message):
            self.failure = news
        else:
            self.played.append(news)
