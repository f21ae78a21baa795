"""The arguments that `play --seeds`, `compare` and `tune` share, and what they open."""

import platform
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from riflemen.cli.options import Bot, chosen_bot, chosen_jobs
from riflemen.errors import InputError
from riflemen.home import find_home
from riflemen.host.terminal import note
from riflemen.invasion.edition import EDITION
from riflemen.invasion.seeds import seed_case
from riflemen.lab.extras import require_extra
from riflemen.lab.history import History
from riflemen.lab.player import Played, Player, hold
from riflemen.lab.recording import Workbench
from riflemen.lab.records import Conditions
from riflemen.lab.settings import parse_settings
from riflemen.lab.table import Job, Keep, Table, local_table


def add_seeds(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--seeds", action="append", help=f"such as 1-200 or 1-5,9 (default: {default})"
    )


def chosen_player(
    options: Namespace, settings: Sequence[str], *, on_toolkit: bool = False
) -> tuple[Bot, Player]:
    """The bot as the user names it, and as it is played."""
    values = parse_settings(settings)
    if on_toolkit and options.cluster is not None:
        raise InputError("--cluster needs the Python engine, not --engine toolkit")
    if options.cluster is not None:
        require_extra("cluster", "--cluster")
    bot = chosen_bot(options, EDITION, on_toolkit=on_toolkit)
    player = hold(options.bot or options.command, bot.source, bot.command, bot.limits)
    if options.cluster is not None and (player.source is None or options.python):
        raise InputError(
            "a cluster's workers build a source file with their own tools, "
            "so --cluster takes no executable, --command or --python"
        )
    arguments = [*bot.arguments, *(word for setting in settings for word in ("--set", setting))]
    return bot._replace(arguments=arguments), player.given(values)


@contextmanager
def open_bench(
    options: Namespace, history: History, *, on_toolkit: bool = False, shows_wins: bool = False
) -> Iterator[Workbench]:
    with ExitStack() as stack:
        if options.cluster is not None:
            from riflemen.lab.cluster import open_cluster

            table = stack.enter_context(open_cluster(options.cluster, note, shows_wins=shows_wins))
        elif on_toolkit:
            table = stack.enter_context(_toolkit_table())
        else:
            table = local_table(chosen_jobs(options, EDITION), shows_wins=shows_wins)
        conditions = Conditions(options.time_scale, table.is_crowded, table.place)
        yield Workbench(table, history, conditions, note)


@contextmanager
def _toolkit_table() -> Iterator[Table]:
    from riflemen.contribution.sources import java_build
    from riflemen.toolkit.engine import open_toolkit  # the Python engine does without py4j

    def play_one(job: Job) -> Played:
        case, limits = seed_case(job.seed), job.player.limits
        return job.player.through(lambda command: engine.play(command, case, limits)[0])

    def play(jobs: Sequence[Job], keep: Keep) -> Generator[Played, None, None]:
        for job in jobs:
            keep(job, result := play_one(job))
            yield result

    with open_toolkit(java_build(find_home().root, EDITION, note), EDITION) as engine:
        yield Table(play, 1, platform.node())
