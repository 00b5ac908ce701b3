"""What is remembered about one table and its cameras."""

from dataclasses import dataclass, replace
from typing import Literal

from companion.game.cards import Rank

Side = Literal["bottom", "top", "left", "right"]
FILES = "file"  # the camera that any video or picture counts as


@dataclass(frozen=True, slots=True)
class OtherCamera:
    camera: str
    dealer_side: Side | None = None
    target_reads: tuple[float, float] | None = None
    landmarks: bytes = b""


@dataclass(frozen=True, slots=True)
class LearntLetter:
    rank: Rank
    pictures: tuple[bytes, ...]  # of the index, as small grey PNG files
    confirmed: bool = False  # on a second card


@dataclass(frozen=True, slots=True)
class PackMemory:
    """What the players have said of their pack's letters."""

    v_means: Rank | None = None
    letters: tuple[LearntLetter, ...] = ()


@dataclass(frozen=True, slots=True)
class TableProfile:
    name: str = "default"
    dealer_side: Side | None = None  # the side of the picture at which the dealer sits
    target_reads: tuple[float, float] | None = None  # the direction in the picture, from first card to last
    landmarks: bytes = b""  # a small picture of the table, by which a moved camera is noticed
    camera: str | None = None  # the one that those three belong to; None for whichever is used next
    other_cameras: tuple[OtherCamera, ...] = ()
    learnt: PackMemory = PackMemory()

    def for_camera(self, camera: str) -> "TableProfile":
        """With that camera's own direction, or none. What another has taught is kept for when it returns."""
        if self.camera is None or self.camera == camera:
            return replace(self, camera=camera)
        others = {other.camera: other for other in self.other_cameras}
        own = others.pop(camera, OtherCamera(camera))
        others[self.camera] = OtherCamera(self.camera, self.dealer_side, self.target_reads, self.landmarks)
        return replace(
            self,
            dealer_side=own.dealer_side,
            target_reads=own.target_reads,
            landmarks=own.landmarks,
            camera=camera,
            other_cameras=tuple(other for other in others.values() if other != OtherCamera(other.camera)),
        )

    def without_direction(self) -> "TableProfile":
        """For a photo or a phone, which may be held any way round."""
        return replace(self, dealer_side=None, target_reads=None, landmarks=b"")
