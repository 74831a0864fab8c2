import pytest
from PIL import Image

from referee.seasons.stored import SeasonSnapshot
from rules.core.events import TurnBegan
from rules.core.geometry import Point
from rules.core.saves import NamedList
from rules.gangwar.events import Shot, TellingShot, Who
from rules.season import race
from rules.season.shots import DecidingShot, deciding_shot
from rules.season.state import Contender, Fixture, Result, Round, Season
from tests.rules.season.seasons import begin, close
from views.drawing.typefaces import Type
from views.markup import bold, bullet, joined, mention, plain
from views.season.news import news_card
from views.season.newspaper.column import Column, printable
from views.season.newspaper.page import WIDTH, Edition, Row, draw_page
from views.season.newspaper.photographs import SIZE, Photograph
from views.season.newspaper.styles import STYLES
from views.season.stories import Article, articles

pytestmark = pytest.mark.rule("season.news")
NAMES = {1: "Ann", 2: "Bob", 3: "Cat"}


def season_of(*gains, length=6):
    """A season whose closed rounds gave these points. A round is played by those whom it lists."""
    rounds = [
        Round(
            number=number, world=f"before {number}", names={id: NAMES[id] for id in gain}, points=gain, is_closed=True
        )
        for number, gain in enumerate(gains, 1)
    ]
    contenders = [Contender(id=id, career="gangster", name=name) for id, name in NAMES.items()]
    return Season(
        game="gangsters", number=1, length=length, contenders=contenders, rounds=rounds, is_over=len(gains) == length
    )


def told(season, number, kind):
    return next((article for article in articles(season, number) if isinstance(article.story, kind)), None)


def shot(shooter, side, kind=TellingShot, hit=True, only=()):
    return kind(
        Point(0, 0), Point(3, 4), hit, Who(shooter, side), Who("Vic", "other"), "gun", 4, {}, [], None, only=only
    )


def test_the_deciding_shot_is_the_winners_last_hit_that_told_and_was_no_secret():
    events = [
        TurnBegan(1),
        shot("Early", "red"),
        TurnBegan(2),
        shot("Kit", "red"),
        shot("Loser", "blue"),
        shot("Grazer", "red", Shot),
        shot("Misser", "red", hit=False),
        shot("Lurker", "red", only=("red",)),
    ]
    found = deciding_shot(events, ["red"], "the Sump")
    assert (found.shooter, found.target, found.turn, found.inches, found.is_final) == ("Kit", "Vic", 2, 5, True)
    assert not deciding_shot([*events, TurnBegan(3), TurnBegan(4)], ["red"], "the Sump").is_final
    drawn = deciding_shot(events, [], "the Sump")
    assert (drawn.shooter, drawn.is_final) == ("Loser", False)
    assert deciding_shot(events[-2:], ["red"], "the Sump") is None


def test_a_new_leader_a_latecomer_an_upset_and_the_champion_are_told_by_name():
    season = season_of({1: 3, 2: 1}, {1: 0, 2: 4, 3: 0}, {1: 0, 2: 0, 3: 1}, length=3)
    season.rounds[2].fixtures = [
        Fixture(scenario="robbery", seats={"a": 2, "b": 3}, place="Harlow", id=1, result=Result(winners=[3]))
    ]
    assert told(season, 1, race.NewLeader | race.Latecomer | race.Champion) is None
    assert told(season, 2, race.NewLeader)[1:] == (
        "Bob takes the lead",
        "Ann is pushed off the top by a rival with 5 points.",
    )
    assert "Cat" in told(season, 2, race.Latecomer).text
    assert articles(season, 3)[0].headline == "Bob is champion"
    assert (told(season, 3, race.Upset).story.name, told(season, 3, race.Upset).story.beaten) == ("Cat", "Bob")
    season.is_lost = True
    assert articles(season, 3)[0].headline == "All is lost" and told(season, 3, race.Champion) is None


@pytest.mark.parametrize("gain", [{1: 0, 2: 0}, {1: 2, 2: 1}, {1: 1}])
def test_six_rounds_in_which_nothing_happens_each_have_three_stories_and_no_headline_twice(gain):
    season = season_of(*[gain] * 6)
    pages = [articles(season, number) for number in range(1, 7)]
    headlines = [article.headline for page in pages for article in page]
    assert min(map(len, pages)) >= 3 and len(set(headlines)) == len(headlines)


def test_an_overruled_fixture_has_no_deciding_shot():
    season, story = season_of({1: 1}), DecidingShot("Kit", "Vic", "Harlow", 2, 5, True, interest=64)
    result = Result(stories=NamedList([story]))
    season.round.fixtures = [Fixture(scenario="robbery", seats={"a": 1}, place="Harlow", id=1, result=result)]
    assert articles(season, 1)[0].story == story
    result.is_ruling = True
    assert told(season, 1, DecidingShot) is None


def test_an_old_round_keeps_its_names_and_its_world():
    season = season_of({1: 1}, {1: 1}, {1: 1}, length=3)
    season.contender(1).name = season.rounds[2].names[1] = "Her heir"
    then = race.as_it_was(season, 1)
    assert (then.contender(1).name, then.world, then.is_over, len(then.rounds)) == ("Ann", "before 2", False, 1)
    assert "heir" not in str([article[1:] for article in articles(season, 2)])


@pytest.mark.parametrize(
    ("text", "is_whole"),
    [
        ("Łukasz Żółć", True),
        ("Иван и Ζωή", True),
        ("שרה hit back", True),
        ("W" * 30, True),
        ("W" * 300, False),
        ("李雷", False),
    ],
)
def test_a_column_keeps_any_text_within_its_width_and_knows_what_it_lost(text, is_whole):
    column = Column(300, (0, 0, 0))
    column.text(text, Type(26, "serif"), 4, "centre")
    left, _, right, _ = column.image.getchannel("A").getbbox()
    assert column.is_whole == is_whole and column.height < 150 and abs(left - (300 - right)) < 10


def test_letters_that_no_font_has_are_marked_and_nothing_turns_the_line_round():
    assert printable("Al 李雷\u202e\nBo") == "Al ? Bo"


@pytest.mark.parametrize("game", STYLES)
def test_every_style_prints_a_crowded_page_and_names_the_story_that_it_had_to_cut(game):
    story = race.RoundsLeft(1, interest=0)
    stories = [
        Article(story, "W" * 40, "Plain."),
        Article(story, "Long", "word " * 120),
        Article(story, "Short", "Plain."),
    ]
    table = [Row("W" * 40, "-1000.5", "+1,000")] * 12
    edition = Edition("The Paper", "Season over", 3, stories, table, ["x" * 200], [("Champion", "Ann", "3 points")])
    page = draw_page(edition, Photograph(Image.new("RGB", SIZE), "Here.", ((50, 50), (50, 50))), STYLES[game])
    assert page.image.width == WIDTH and page.image.height < 2000 and page.cut == [stories[1]]


def test_with_no_game_to_show_a_page_has_the_map_and_its_card_has_the_stories_that_the_fonts_cannot_print():
    running = begin("", length=3)
    running.club.sheet(1).name = "李雷"
    running.season.round.corrections[1] = 50
    for _ in range(3):
        close(running)
    shown = SeasonSnapshot(1, 1, 1, "Winter", None, running, {1: 77}, set(), set(), {}, {}, None, None)
    first, last = news_card(shown, 1), news_card(shown, 3)
    assert "Picture: The county, after round 1." in first.picture.alt and "Season over" not in first.lines
    assert last.lines[0] == "Season over" and "<@77>" in last.lines[1] and "李雷 is champion" in last.picture.alt
    assert next(line for line in last.footer if line.startswith("**")).startswith("**李雷 is champion**")
    assert "books are closed" not in str(last.footer)


def test_a_line_in_discords_markup_is_read_back_as_it_was_typed():
    typed = "- **Al** <@1> \\ ~~x~~ www.a.com"
    assert plain(bullet(joined(bold(typed), mention(5)))) == typed and plain(typed) == typed
