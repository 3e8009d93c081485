"""What the tools that ask a web service share: who they say they are, a deadline, and words for a failure."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from coach.errors import CoachError

if TYPE_CHECKING:
    import httpx2

RESULTS = 5
TITLE_CHARACTERS = 200
URL_CHARACTERS = 1000

EMPTY_QUERY = "The query was empty, so nothing was searched."
UNREACHABLE = "could not be reached: check the network connection"
UNREADABLE = "sent an answer that could not be read"


class SearchFailure(CoachError):
    """Why a search gave nothing to use."""


def user_agent(contact: str | None = None) -> str:
    """In the form that Wikimedia and Open Food Facts ask for. They alone are given the `contact`."""
    return f"CoachAlex/1.0 ({contact or 'self-hosted assistant'}) httpx2"


def refusal(service: str, status: int, meanings: Mapping[int, str]) -> SearchFailure:
    words = {429: "is rate limiting searches: try again in a minute", **meanings}
    return SearchFailure(f"{service} {words.get(status, f'answered with HTTP error {status}')}.")


@asynccontextmanager
async def asking(service: str, seconds: float) -> AsyncIterator[None]:
    """Holds a search to its deadline. An answer of an unexpected shape is the service's failure."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise SearchFailure(f"{service} did not answer within {seconds:g} seconds.") from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise SearchFailure(f"{service} {UNREADABLE}.") from error


@asynccontextmanager
async def client_for(
    service: str, meanings: Mapping[int, str], contact: str | None = None
) -> AsyncIterator["httpx2.AsyncClient"]:
    """A client whose failures name the service. `meanings` has words for the statuses that it uses in its own way."""
    import httpx2

    # Making a client reads the certificates, which would hold up every other turn.
    client = await asyncio.to_thread(
        httpx2.AsyncClient, headers={"User-Agent": user_agent(contact)}, timeout=None, follow_redirects=True
    )
    try:
        async with client:
            yield client
    except httpx2.HTTPStatusError as error:
        raise refusal(service, error.response.status_code, meanings) from error
    except httpx2.RequestError as error:
        raise SearchFailure(f"{service} {UNREACHABLE}.") from error
