"""The routes by which the camera is chosen, and by which a phone becomes it."""

import asyncio

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from companion.camera.phone import ReplacedError, Sender
from companion.game.errors import BadInputError
from companion.web import limits
from companion.web.limits import RateLimit, RefusalError, body_of, fields_of
from companion.web.pairing.devices import Devices
from companion.web.running_game import Cameras


class _CameraChoice(msgspec.Struct, forbid_unknown_fields=True):
    camera: str


def camera_routes(cameras: Cameras, devices: Devices) -> list[Route]:
    rate_limit = RateLimit("frames", limits.FRAMES_A_SECOND)
    uploads, decoding = asyncio.Semaphore(limits.FRAMES_AT_ONCE), asyncio.Lock()

    async def choose(request: Request) -> Response:
        if request.method == "POST":
            await run_in_threadpool(cameras.choose, (await fields_of(request, _CameraChoice)).camera)
            devices.camera = None
            devices.announce(request.scope["phone"], "changed the camera")
        return JSONResponse(await run_in_threadpool(cameras.to_json))

    async def frame(request: Request) -> Response:
        rate_limit.spend()
        if uploads.locked():
            raise RefusalError(429, "too_fast", "Other frames are on their way; send one at a time.")
        async with uploads:
            jpeg = await body_of(request, "frame", limits.FRAME_BYTES, limits.FRAME_SECONDS)
            try:
                async with decoding:
                    moves = request.query_params.get("moves", "")
                    turns = await run_in_threadpool(cameras.receive_frame, jpeg, _sender(request), moves)
            except ReplacedError:
                raise RefusalError(409, "replaced", "Another camera has taken over.") from None
        if devices.camera != request.scope["phone"]:
            devices.camera = request.scope["phone"]
            devices.announce(devices.camera, "is now the camera")
        return JSONResponse({"turns": turns}, 202)

    async def stop(request: Request) -> Response:
        await run_in_threadpool(cameras.release_phone, _sender(request))
        if devices.camera and devices.camera == request.scope["phone"]:
            devices.camera = None
            devices.announce(request.scope["phone"], "has stopped being the camera")
        return JSONResponse({})

    return [
        Route("/api/cameras", choose, methods=["GET", "POST"]),
        Route("/api/frame", frame, methods=["POST"]),
        Route("/api/frame", stop, methods=["DELETE"]),
    ]


def _sender(request: Request) -> Sender:
    stream = request.query_params.get("stream", "")
    if len(stream) > limits.STREAM_NAME:
        raise BadInputError(f"`stream` has at most {limits.STREAM_NAME} characters.")
    return Sender(request.scope["phone"], stream)
