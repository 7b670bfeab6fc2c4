"""Continuous batching in named steps: for cases, pictures and known mistakes."""

from collections.abc import Callable

from beamjudge.problem import Method

Batch = list[list[int]]


class Server(Method):
    """`waiting` and `running` hold request numbers."""

    def __init__(
        self,
        step_fn: Callable[[Batch], list[int]],
        prompts: Batch,
        limits: list[int],
        slots: int,
        stop_id: int,
    ) -> None:
        self.step_fn, self.prompts, self.limits = step_fn, prompts, limits
        self.slots, self.stop_id = slots, stop_id
        self.requests = range(len(prompts))
        self.new_tokens: Batch = [[] for _ in prompts]
        self.finished_at = [0] * len(prompts)
        self.running: list[int] = []
        # The sequence of each request in each call.
        self.history: list[dict[int, list[int]]] = []

    def run(self) -> list[tuple[list[int], int]]:
        self.waiting = self.queue([each for each in self.requests if self.needs_slot(each)])
        while self.has_work():
            for _ in range(min(self.free_slots(), len(self.waiting))):
                self.running.append(self.waiting.pop(0))
            self.history.append({request: self.sequence(request) for request in self.running})
            for request, token in zip(self.running, self.ask([*self.history[-1].values()])):
                self.new_tokens[request].append(token)
                self.finished_at[request] = self.call_number(request)
            self.running = self.still_running()
        return [(self.returned_tokens(each), self.finished_at[each]) for each in self.order()]

    def needs_slot(self, request: int) -> bool:
        return self.limits[request] > 0

    def queue(self, requests: list[int]) -> list[int]:
        return requests

    def has_work(self) -> bool:
        return bool(self.waiting or self.running)

    def free_slots(self) -> int:
        return self.slots - len(self.running)

    def sequence(self, request: int) -> list[int]:
        return self.prompts[request] + self.new_tokens[request]

    def ask(self, batch: Batch) -> list[int]:
        return self.step_fn(batch)

    def call_number(self, request: int) -> int:
        return len(self.history)

    def still_running(self) -> list[int]:
        return [request for request in self.running if not self.is_finished(request)]

    def is_finished(self, request: int) -> bool:
        return self.has_stopped(request) or self.is_at_limit(request)

    def has_stopped(self, request: int) -> bool:
        return self.new_tokens[request][-1] == self.stop_id

    def is_at_limit(self, request: int) -> bool:
        return len(self.new_tokens[request]) >= self.limits[request]

    def returned_tokens(self, request: int) -> list[int]:
        return self.new_tokens[request]

    def order(self) -> list[int]:
        return list(self.requests)
