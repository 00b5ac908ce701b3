"""What is said about cameras and speakers."""

from companion.game.notice import Notice

READY = "I'm ready."


def notice_sentence(notice: Notice) -> str:
    return notice.message
