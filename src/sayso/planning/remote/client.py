"""The calls to a model that one request makes, with their retries."""

import time

from sayso.contract.log import log
from sayso.contract.render import to_json
from sayso.planning.remote.faults import fault_in
from sayso.planning.remote.settings import Service
from sayso.planning.remote.transport import Response, pause, post
from sayso.planning.remote.wires import Json, Reply, wire_for

_MAX_WAIT_SECONDS = 10.0
_MAX_ADAPTATIONS = 5  # a server may complain of each option in turn, and of reasoning twice


class Client:
    def __init__(self, service: Service) -> None:
        self.wire = wire_for(service)
        self._service = service
        self._wait_left = _MAX_WAIT_SECONDS
        self._adaptations = 0

    def complete(self, messages: list[Json], tools: list[Json]) -> Reply:
        retries = 0
        while True:
            response = self._post(to_json(self.wire.body(messages, tools)).encode())
            fault = fault_in(response)
            if fault is None:
                if reply := self.wire.reply(response.content):
                    return reply
                continue
            log("warn", f"{self._service} answered {fault}")
            may_adapt = fault.status == 400 and self._adaptations < _MAX_ADAPTATIONS
            if may_adapt and self.wire.adapt(fault.complaint):
                self._adaptations += 1
                continue
            wait = fault.wait_before_retry(retries)
            if wait is None or wait > self._wait_left:
                raise fault.error()
            self._wait_left -= wait
            retries += 1
            pause(wait)

    def _post(self, body: bytes) -> Response:
        started = time.monotonic()
        response = post(self._service, body)
        milliseconds = (time.monotonic() - started) * 1000
        sizes = f"sent {len(body)} bytes, got {len(response.content)} bytes"
        log("debug", f"{self._service} responded in {milliseconds:.0f} ms: {sizes}")
        return response
