"""What the back ends that call a server share: keys, retries, and failures in plain words."""

import ipaddress
import os
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from importlib import import_module
from typing import Any, ClassVar
from urllib.parse import urlsplit

from marksheet.core.errors import MarksheetError
from marksheet.core.extras import require_extra
from marksheet.judge.answers import read_answer
from marksheet.judge.protocol import Answer, JudgeError, Task

_REPLY_ATTEMPTS = 2
_RETRIES = 2
_FIRST_WAIT = 0.5
_LONGEST_WAIT = 30.0
_LONGEST_MESSAGE = 200
_SHORTEST_SECRET = 8  # "x" is a stand-in, and hiding it would garble every message
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]{6,}")


class ChatJudge(ABC):
    """A judge behind an HTTP API. `back_end` names its extra and its SDK."""

    back_end: ClassVar[str]
    default_url: ClassVar[str]
    writes = True

    def __init__(self, model: str, base_url: str | None, timeout: float) -> None:
        self.model = model
        self.name = f"{self.back_end}:{model}"
        self.timeout = timeout
        self.url = base_url or self._variable("BASE_URL") or self.default_url
        self._host = _host_of(self.url)
        self.remote_host = None if _is_loopback(self._host) else self._host
        # Parameters that this model has refused. It is not sent them again.
        self.refused: set[str] = set()

    @abstractmethod
    def complete(self, task: Task, key: str) -> str:
        """One request. Returns the reply's text, or raises if the model did not finish it."""

    @abstractmethod
    def optional_parameters(self, task: Task) -> dict[str, Any]:
        """What to send that some models refuse."""

    def ask(self, task: Task) -> Answer:
        require_extra(self.back_end, JudgeError)
        fault = ""
        for _ in range(_REPLY_ATTEMPTS):
            reply = self._without_secrets(self._reply(task))
            try:
                return read_answer(reply, task.schema)
            except ValueError as error:
                fault = str(error)
        raise self.failure(f"twice gave an answer that {fault}; try a stronger model")

    def failure(self, reason: str) -> JudgeError:
        return JudgeError(self._without_secrets(f"{self.name} {reason}"))

    def refusal(self) -> JudgeError:
        return self.failure("refused to answer; try another model")

    def truncation(self) -> JudgeError:
        return self.failure("was cut off before it finished; try a shorter text or another model")

    def _reply(self, task: Task) -> str:
        sdk, key, retries = import_module(self.back_end), self._key(), 0
        while True:
            sent = self.optional_parameters(task)
            try:
                return self.complete(task, key)
            except sdk.APITimeoutError:
                # The SDKs would retry this too, and triple the wait that the user chose.
                reason = f"timed out after {self.timeout:g} s; try again, or raise --timeout"
                raise self.failure(reason) from None
            except sdk.APIConnectionError:
                reason = f"cannot be reached at {self._host}; check the server and --base-url"
                raise self.failure(reason) from None
            except sdk.APIStatusError as error:
                status, message = error.status_code, _message_of(error.body)
                blamed = {name for name in sent if name in str(error.body)}
                if status in (400, 422) and blamed:
                    self.refused |= blamed
                    continue
                wait = _seconds_to_wait(error.response.headers, _FIRST_WAIT * 2**retries)
                is_passing = status in (408, 409, 429) or status >= 500
                if not is_passing or retries == _RETRIES or wait > _LONGEST_WAIT:
                    raise self.failure(self._explain(status, message)) from None
                retries += 1
                time.sleep(wait)
            except (sdk.APIError, AttributeError, LookupError, TypeError, ValueError):
                # The SDKs pass on whatever came with a 200, even a web page.
                reason = f"got a reply from {self._host} that is not its API's; check --base-url"
                raise self.failure(reason) from None

    def _explain(self, status: int, message: str) -> str:
        if status in (401, 403):
            # Servers echo part of the key here, so their words are left out.
            return f"was denied access (HTTP {status}); check {self.back_end.upper()}_API_KEY"
        said = self._without_secrets(message)[:_LONGEST_MESSAGE].rstrip(".")
        detail = f"(HTTP {status}: {said})" if said else f"(HTTP {status})"
        if status == 429:
            return f"is over its rate or spending limit {detail}; try again later"
        if status == 404:
            return f"was not found {detail}; check the model's name and --base-url"
        if "context" in message.lower() or "too long" in message.lower():
            return f"cannot hold the text {detail}; give the model a larger context"
        if status >= 500:
            return f"failed on the server {detail}; try again later"
        return f"rejected the request {detail}; use a model that has structured output"

    def _variable(self, suffix: str) -> str:
        return os.environ.get(f"{self.back_end.upper()}_{suffix}", "").strip()

    def _key(self) -> str:
        key, variable = self._variable("API_KEY"), f"{self.back_end.upper()}_API_KEY"
        if not key and self._host == _host_of(self.default_url):
            raise self.failure(f"needs a key; set {variable}")
        if not (key.isascii() and key.isprintable()):
            raise self.failure(f"cannot send its key; remove the stray characters from {variable}")
        # The SDKs insist on a key, and a server of one's own ignores it.
        return key or "unused"

    def _without_secrets(self, text: str) -> str:
        for secret in (self._variable("API_KEY"), urlsplit(self.url).password or ""):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "[key]")
        return text


def _host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and url.isprintable()
        if is_web and parts.hostname and parts.port != 0:
            return parts.hostname
    except ValueError:
        pass
    raise MarksheetError("the base URL is not valid; write it as http://localhost:11434/v1")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _message_of(body: object) -> str:
    while isinstance(body, dict):
        body = body.get("error") or body.get("message") or body.get("detail")
    return _KEY_LIKE.sub("[key]", " ".join(body.split())) if isinstance(body, str) else ""


def _seconds_to_wait(headers: Mapping[str, str], otherwise: float) -> float:
    from email.utils import parsedate_to_datetime

    try:
        if "retry-after-ms" in headers:
            return max(0.0, float(headers["retry-after-ms"]) / 1000)
        value = headers["retry-after"]
        if value[0].isalpha():
            return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
        return max(0.0, float(value))
    except (LookupError, ValueError):
        return otherwise
