"""`python bench/program.py MESSAGE...`: the seconds to each one's first text through the Python API, a line each."""

import asyncio
import sys
import time
import uuid

from coach import Coach


async def main(messages):
    async with Coach() as coach:
        for message in messages:
            began, first = time.perf_counter(), None
            async for event in coach.stream(message, thread_id=uuid.uuid4().hex):
                if event.type == "token" and not first:
                    first = time.perf_counter() - began
            print(first)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
