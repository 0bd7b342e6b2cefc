"""A loopback proxy that makes a server on this machine seem far away."""

import asyncio
import threading
from contextlib import contextmanager, suppress


@contextmanager
def far_away(port, round_trip):
    """A port that reaches `port`, with half of `round_trip` (in seconds) added each way."""
    loop = asyncio.new_event_loop()

    async def relay(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                loop.call_later(
                    round_trip / 2, lambda d: writer.is_closing() or writer.write(d), data
                )
        loop.call_later(round_trip, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(listening, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
