from pathlib import Path
from typing import Annotated

import typer


def command(
    scenario: Annotated[
        str,
        typer.Argument(help="Such as robbery, riot or giant-killer, a .toml file, or season. Leave it out for a list."),
    ] = "",
    games: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, help="How many to play: 100, or 1 with --narrate.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 1,
    variant: Annotated[str, typer.Option(help="Play only this variant, such as a tactic or a season’s game.")] = "",
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set one of the game's options. Repeat it for more.")
    ] = None,
    compare: Annotated[
        bool | None,
        typer.Option(
            help="Play as many of each variant too. On, except with --json, --narrate, --variant or --option."
        ),
    ] = None,
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell each game, turn by turn.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    chart: Annotated[Path | None, typer.Option(help="Draw the results in this .png, .jpg or .webp file.")] = None,
) -> None:
    """Let the bot play every side, and report how the games end."""
    from cli import reports, simulation
    from cli.console import say, warn
    from rules.core.rulebook import standard_rulebook

    if scenario.casefold() == "season":
        from cli import seasons

        seasons.report(variant, games or 20, seed, as_json=as_json)
        return
    if Path(scenario).suffix or Path(scenario).is_file():
        from cli import own_files

        own = own_files.scenario(Path(scenario))
        game, variant = simulation.with_variant(own, variant)
    else:
        game, variant = simulation.find(scenario, variant)
    rulebook = game.rulebook_to_keep(standard_rulebook())
    with rulebook.in_force():
        options = simulation.read_options(game, option or [])
    if chart:
        reports.check_chart_file(chart)
    if compare is None:
        compare = not (as_json or narrate or variant or options)
    variants = [variant, *(name for name in game.variants if compare and name != variant)]
    # With --json, standard output holds nothing else.
    tell = (warn if as_json else say) if narrate else None
    with rulebook.in_force():
        batches = simulation.play_batches(game, variants, games or (1 if narrate else 100), seed, tell, options)
    (reports.print_json if as_json else reports.print_tables)(game.name, seed, batches)
    if chart:
        reports.save_chart(game.name, batches, chart)
        warn(f"The chart is in {chart}")
