import asyncio
import json

from companion.web.clients import Screens


def test_a_screen_that_is_behind_gets_the_newest_view_and_only_the_latest_news():
    async def catch_up():
        screens = Screens()
        behind = screens.open(None)
        for number in range(1000):
            screens.tell({"event": "view", "number": number})
            screens.tell({"event": "said", "number": number})
        newcomer = screens.open(None)
        return [json.loads(await screen.next()) for screen in (newcomer, behind, behind)]

    newest, said = {"event": "view", "number": 999}, {"event": "said", "number": 980}
    assert asyncio.run(catch_up()) == [newest, newest, said]
