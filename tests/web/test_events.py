from concurrent.futures import ThreadPoolExecutor

from tests.web.running import DEAL, eventually


def test_a_long_poll_gives_the_view_at_once_and_then_each_event_once_and_in_order(start):
    game, events = start("--no-clock"), []
    reply = game.request("/api/events").json
    assert reply["events"][0] == reply["events"][0] | {"event": "view", "phase": "waiting"}

    def follow():
        nonlocal reply
        reply = game.request(f"/api/events?after={reply['last']}").json
        events.extend(reply["events"])
        return any(event["event"] == "round_ended" for event in events)

    with ThreadPoolExecutor() as pool:
        following = pool.submit(eventually, follow)
        game.act("deal", **DEAL)
        game.act("working", text="6^5 / 8 - 5")
        following.result()
    kinds = [event["event"] for event in events if event["event"] in ("round_started", "verdict", "round_ended")]
    assert kinds == ["round_started", "verdict", "round_ended"]
    for from_another_run in (0, 2**60):
        assert game.request(f"/api/events?after={from_another_run}").json["events"][0]["event"] == "view"
