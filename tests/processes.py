"""`coach serve` as a process of its own."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path

APP = Path(__file__).parent.parent / "app.py"


@asynccontextmanager
async def server_process(port=0, *options):
    """Yields the process and the sign-in link that it prints."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, APP, "--port", str(port), *options, stdout=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(90):
            await process.stdout.readline()
            link = (await process.stdout.readline()).decode().split()[-1]
        yield process, link
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
