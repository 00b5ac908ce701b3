import asyncio
import json

from companion.web.clients import Clients


def test_a_screen_that_is_behind_gets_the_newest_view_and_only_the_latest_news():
    async def catch_up():
        clients = Clients()
        behind = clients.open(None)
        for number in range(1000):
            clients.tell({"event": "view", "number": number})
            clients.tell({"event": "said", "number": number})
        newcomer = clients.open(None)
        return [json.loads(await client.next()) for client in (newcomer, behind, behind)]

    newest, said = {"event": "view", "number": 999}, {"event": "said", "number": 980}
    assert asyncio.run(catch_up()) == [newest, newest, said]
