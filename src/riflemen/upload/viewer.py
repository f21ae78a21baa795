"""An edition's viewer. Its Python referee draws nothing, so the upload replays each match."""

from collections.abc import Iterator
from contextlib import contextmanager

from riflemen.bridge.engine import open_toolkit, summaries
from riflemen.bridge.viewer import replay_files
from riflemen.home import find_home
from riflemen.host.terminal import note
from riflemen.kit.edition import AnyEdition
from riflemen.kit.results import AnyResult
from riflemen.kit.viewer import Frame, Viewer
from riflemen.upload.sources import java_build


@contextmanager
def edition_viewer(game: AnyEdition) -> Iterator[Viewer]:
    with open_toolkit(java_build(find_home().root, game, note), game) as toolkit:

        def frames(result: AnyResult) -> list[Frame]:
            replay = toolkit.replay(result, game.limits)
            words = [f"The {game.setup_noun}", *summaries(replay)[1:]]
            return [
                Frame(view, words[index], min(index, result.transcript.asked))
                for index, view in enumerate(replay["views"])
            ]

        yield Viewer(replay_files(toolkit.jvm), frames)
