"""Play a class's bots on the same cases, and rank them as the site does.

Name the zip or the folder from Moodle, Canvas or GitHub Classroom, or name bots one by one.
A bot that passes more cases ranks higher, and then the sum of scores decides. The cases are made
from a new secret unless you name others. Each bot is built and run in a sandbox.
Ctrl-C gives the table of the cases that every bot has played."""

from argparse import ArgumentParser
from json import dumps
from pathlib import Path
from secrets import token_hex

from riflemen.cli import flags
from riflemen.cli.choices import (
    check_cluster_takes,
    check_executor,
    chosen_cases,
    chosen_executor,
    chosen_sandbox,
    chosen_strangers,
    command_line,
    game_of,
    locate_bot,
)
from riflemen.cli.flags import BotFlags, CaseFlags, ExecutorFlags
from riflemen.cli.outputs import FORCE
from riflemen.errors import INTERRUPTED, InputError
from riflemen.host import system
from riflemen.host.terminal import note
from riflemen.judge.bot import Bot
from riflemen.judge.settings import parse_settings
from riflemen.kit.game import CaseList, Game
from riflemen.workbench.ranking.contest import Contest, tell_secret
from riflemen.workbench.ranking.entrants import (
    Conditions,
    download_among,
    named_entrant,
    students_in,
    tell_of_missed_students,
)
from riflemen.workbench.ranking.reports import Reports
from riflemen.workbench.ranking.tables import as_json, as_lines

EXAMPLES = """
  riflemen rank submissions.zip -e invasion -o marks.csv --feedback feedback
  riflemen rank class -e classic --main bot.py -o table.html
  riflemen rank greedy reference annealing --seeds 1-50"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bots",
        nargs="+",
        metavar="BOT|FOLDER|FILE.zip",
        help="a whole class's download; or each bot's main file, executable or sample bot's name",
    )
    parser.add_argument(
        "--main",
        action="append",
        default=[],
        metavar="NAME",
        help="in a download, a student's file of this name or path is the bot; may be repeated",
    )
    secret = flags.SECRET.but(help="make the cases from this text, and not from a new secret")
    flags.add(parser, *flags.CASES, flags.FAMILY, secret)
    parser.add_argument("--public", action="store_true", help="play the game's own validators")
    about = "also write a page to show, or a table for a spreadsheet; may be repeated"
    output = flags.OUTPUT.but(metavar="FILE.html|FILE.csv", help=about, action="append", default=[])
    flags.add(parser, output)
    parser.add_argument(
        "--feedback", type=Path, metavar="FOLDER", help="write a private page for each student here"
    )
    sandbox = flags.SANDBOX.but(
        default=True, help="on by default; without it, bots have your rights"
    )
    flags.add(parser, FORCE, flags.PYTHON, flags.SET, flags.TIME_SCALE, sandbox)
    flags.add(parser, flags.JOBS, flags.CLUSTER, flags.JSON)


def run(
    *,
    bots: list[str],
    main: list[str],
    named: CaseFlags,
    public: bool,
    output: list[Path],
    feedback: Path | None,
    force: bool,
    how: BotFlags,
    where: ExecutorFlags,
    json: bool,
) -> int:
    game, download = game_of(named), download_among(bots)
    if main and not download:
        raise InputError("--main picks a file in a class's folder or zip, and none is named")
    check_executor(where, how)
    cases, secret = _cases(named, public, game)
    # A name that leads nowhere is the teacher's slip, but a broken link is its entrant's.
    names = [] if download else bots
    paths = [Path(name) if Path(name).is_symlink() else locate_bot(name, game) for name in names]
    reports = Reports(output, feedback, game.argument, bots, download, force)
    settings, strangers = parse_settings(how.set), chosen_strangers(game, named, paths)
    sandbox = chosen_sandbox(how, strangers)
    sandbox = sandbox and sandbox.hiding(*filter(None, [download, feedback]))
    if game.is_scored and where.jobs:  # each game waits for a core of its own
        where = where._replace(jobs=min(where.jobs, system.cores()))

    with chosen_executor(where, game) as executor:

        def check(bot: Bot) -> None:
            check_cluster_takes(bot, how, where)
            executor.check(bot)

        limits = game.limits.scaled(how.time_scale)
        conditions = Conditions(limits, settings, how.python, sandbox, game.is_scored, check)
        if download:
            entrants = students_in(download, main, conditions)
        else:
            tell_of_missed_students(names)
            own_files = zip(names, map(strangers.own_files, paths), strict=True)
            entrants = [named_entrant(name, own, conditions) for name, own in own_files]
        reports.claim_feedback(entrants)
        if secret is not None:
            flag = [f"--secret={secret}"] if secret.startswith("-") else ["--secret", secret]
            same = ["-e", game.argument, *flag]
            if download:
                replays = _class_replays(bots[0], main, how, game, same)
            else:
                player = next((one for one in entrants if one.bot), entrants[0]).name
                replays = [command_line("play", how._replace(bot=player), where, same)]
            tell_secret(replays, bots, is_new=named.secret is None)
        elif not (named.cases or public):
            note(f"Note: {game.name} cannot make secret cases, so its public ones are played.")
        contest = Contest(game, cases, entrants, is_class=download is not None, keeps_json=json)
        ranking = contest.play(executor)

    lines = [dumps(as_json(ranking, secret, contest.games_json))] if json else as_lines(ranking)
    print(*lines, sep="\n", flush=True)
    reports.write(ranking)
    for warning in contest.warnings():
        note(warning)
    return INTERRUPTED if contest.is_interrupted else 0


def _class_replays(
    download: str, mains: list[str], how: BotFlags, game: Game, cases: list[str]
) -> list[str]:
    """`play` cannot reach a bot inside a download, so it is given a sample one, if there is one."""
    choices = [f"--main={name}" for name in mains] + ["--no-sandbox"] * (not how.sandbox)
    whole, here = how._replace(bot=download, sandbox=False), ExecutorFlags()
    replays = [command_line("rank", whole, here, [*choices, *cases])]
    if game.sample_folder:
        replays.append(command_line("play", how._replace(bot="reference"), here, cases))
    return replays


def _cases(named: CaseFlags, public: bool, game: Game) -> tuple[CaseList, str | None]:
    """With the secret that they are made from, if they are."""
    if named.cases or named.family or named.secret is not None:
        if public:
            raise InputError("--public names the cases, so leave out the other flags that do")
    elif game.has_secret_cases and not public:
        named = named._replace(secret=token_hex(16))
    else:
        usual = game.usual_cases()
        validators = [case for case in usual if isinstance(case, int) or case.kind == "validator"]
        return chosen_cases(named, game, validators or usual), None
    return chosen_cases(named, game), named.secret
