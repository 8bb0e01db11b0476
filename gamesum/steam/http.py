"""One request to Steam: within the budget, retried, and either the expected JSON or a SteamError."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TypeVar

import aiohttp
import msgspec
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from gamesum.steam.limiter import STORE, Lane, Limiter, limited
from gamesum.store.values import SteamError

T = TypeVar("T")

RETRY_SECONDS = 0.5
TIMEOUT_SECONDS = 10.0
_ATTEMPTS = 3
_LARGEST_REPLY = 16 << 20  # a page of the longest reviews, every character escaped, is under 10 MB


class PassingError(SteamError):
    """Asking again may help."""


class EmptyReplyError(PassingError):
    """Steam may answer so for an app that it does not know."""


class BadRequestError(SteamError):
    """HTTP 400, which an unknown app may get too."""


class Host:
    def __init__(self, name: str, url: str, limiter: Limiter) -> None:
        self._name = name
        self._url = url.rstrip("/")
        self._limiter = limiter
        self._session: aiohttp.ClientSession | None = None

    async def get(
        self,
        lane: Lane,
        path: str,
        query: Mapping[str, str | int],
        shape: type[T],
        *,
        attempts: int = _ATTEMPTS,
        complete: Callable[[T], bool] = lambda _: True,
    ) -> T:
        async def attempt() -> T:
            await self._limiter.take(self._name, lane)
            body = await self._download(lane, path, query)
            try:
                reply = msgspec.json.decode(body, type=shape, strict=False)
            except (ValueError, msgspec.MsgspecError, RecursionError):
                raise self._failure(PassingError, "sent something other than the data asked for") from None
            if not complete(reply):
                raise self._failure(EmptyReplyError, "sent an empty reply")
            return reply

        lane.requests += 1
        return await AsyncRetrying(
            retry=retry_if_exception_type(PassingError),
            stop=stop_after_attempt(attempts),
            wait=wait_exponential(RETRY_SECONDS, exp_base=2 if lane.urgent else 6),
            reraise=True,
        )(attempt)

    async def _download(self, lane: Lane, path: str, query: Mapping[str, str | int]) -> bytes:
        self._session = self._session or aiohttp.ClientSession(headers={"User-Agent": "gamesum"})
        try:
            # A retired route redirects to the store's front page, which must never pass for an answer.
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                self._session.get(self._url + path, params=query, allow_redirects=False) as response,
            ):
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > _LARGEST_REPLY:
                        raise self._failure(SteamError, "sent a reply that is far too large")
        except TimeoutError:
            raise self._failure(PassingError, "did not answer in time") from None
        except aiohttp.ClientError:
            raise self._failure(PassingError, "could not be reached") from None
        if response.status == 429 or (response.status == 403 and self._name == STORE):
            asked = response.headers.get("Retry-After", "")
            seconds = float(asked) if asked.isdecimal() else RETRY_SECONDS * (10 if lane.urgent else 120)
            await self._limiter.pause(self._name, seconds)
            raise PassingError(str(limited(seconds)))
        if response.status != 200:
            kind = PassingError if response.status >= 500 else BadRequestError if response.status == 400 else SteamError
            raise self._failure(kind, f"gave HTTP {response.status}")
        return bytes(body)

    def _failure(self, kind: type[SteamError], cause: str) -> SteamError:
        return kind(f"Steam's {self._name} {cause}. Try again in a few minutes.")

    async def close(self) -> None:
        if self._session:
            await self._session.close()
