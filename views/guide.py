"""The short guide of `/help`, in the order of the manual."""

from typing import NamedTuple


class Chapter(NamedTuple):
    title: str
    lines: tuple[str, ...]


CHAPTERS = {
    "first-game": Chapter(
        "Your first game",
        (
            "Type /robbery start. You get a gangster and five men, and the bot plays the bank and the police.",
            "Press the blue button whenever you are unsure. It is always a sound move.",
            "Hold up the bank, stay for as much money as you dare, and get your men off the table.",
            "/play reaches every other game with nothing more to type.",
        ),
    ),
    "panel": Chapter(
        "The panel",
        (
            "A game is played on one message. It shows how things stand, the map, what just happened, and your orders.",
            "A square on the map is 2 inches. Sides differ by shape as well as by colour.",
            "An order goes to a group, and carries on until something new happens. Its label gives the odds.",
            "Auto-play makes the blue moves until there is news. Details has every die, and your standing orders.",
            "Undo takes your order back, if no die was rolled.",
        ),
    ),
    "careers": Chapter(
        "Careers",
        (
            "Your character keeps his score, his money and his men from one game to the next.",
            "Game over has a button for his next step, such as recruiting or a trial.",
            "Start a game as a friendly to practise. It counts for nothing.",
            "/campaign leaderboard and /campaign history show how everyone has done.",
        ),
    ),
    "by-post": Chapter(
        "Playing by post",
        (
            "Start a game with the pace daily, and one visit a day is enough.",
            "Give your order, and a private card asks for the next ones in advance. /game plan shows it again.",
            "Your plan is secret. It stops and asks you when something that you ticked happens.",
            "/game list shows all that waits for you. /game away has the bot or a friend play until you are back.",
        ),
    ),
    "season": Chapter(
        "A season",
        (
            "A GM types /season start once, and the bot runs the rest.",
            "Each round, press Make my choice. Everyone's secret choices set that round's games.",
            "Play your game in its thread, and then read the front page. The last round counts double.",
            "Nobody waits for you: the bot makes a late choice and plays out a late game.",
            "/season show gives the round, your game, the map and the standings.",
        ),
    ),
    "table": Chapter(
        "At a real table",
        (
            "/robbery turn rolls the set-up and then keeps the turn and the counts. The other games have one too.",
            "/reaction shoot and /gunfight shoot settle a shot. Give your own dice, or leave them out.",
            "/robbery result and its like write the game to your careers.",
            "/roll takes dice as wargamers type them, and /rules looks up any rule.",
        ),
    ),
    "gm": Chapter(
        "For the GM",
        (
            "Whoever makes the campaign is its GM, and so is anyone with Manage Server.",
            "/gm menu has buttons to pause, rewind or end the game in this channel.",
            "/gm rules download gives every number in one file, which you can change and upload.",
            "/gm map download and /gm scenario download give you ours to make your own from.",
        ),
    ),
}
