"""The code that a player starts from."""

from riflemen.errors import ToolError
from riflemen.judge.languages import Language
from riflemen.kit.game import Game


def starter(game: Game, language: Language) -> tuple[bytes, str]:
    """The game's own starter in that language, else its stub's. With it comes what it is."""
    own = {path.suffix: path for path in game.starters.glob("starter.*")} if game.starters else {}
    if path := own.get(language.extension):
        return path.read_bytes(), f"a simple {language.name} bot, for you to improve"
    from riflemen.upload.stub import code_in, stubs_of  # slow to import

    others = ", ".join(sorted(own))
    if game.stub() is None:
        advice = f"it has them in {others}" if own else "its statement says what a bot reads"
        raise game.lacks(f"starter in {language.name}", advice)
    try:
        code = code_in(language, stubs_of(game))
    except ToolError as error:
        advice = others and f"\nThese starters need none of them: {others}"
        raise ToolError(
            f"the {language.name} starter comes from CodinGame's generator, which needs Node.js, "
            f"a JDK and Maven.\n{error}{advice}"
        ) from None
    return code.encode(), f"the site's starting code in {language.name}"
