"""A loopback server that speaks both model APIs, and replies from a script."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "test-key-0123456789abcdef"
_STOPS = {
    "anthropic": {"done": "end_turn", "refused": "refusal", "cut": "max_tokens"},
    "openai": {"done": "stop", "refused": "stop", "cut": "length"},
}


class ModelServer(ThreadingHTTPServer):
    """Gives its replies in order, then repeats the last."""

    daemon_threads = True

    def __init__(self, api):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.api = api
        self.url = f"http://127.0.0.1:{self.server_port}" + ("/v1" if api == "openai" else "")
        self.key_variable = f"{api.upper()}_API_KEY"
        self.replies = []
        self.requests = []
        self.headers = []
        self.closing = threading.Event()
        self.is_trickling = threading.Event()
        self.was_hung_up_on = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def says(self, content, ending="done", stop=None, tokens_read=10, thinks=False):
        text = content if isinstance(content, str) else json.dumps(content)
        stop = stop or _STOPS[self.api][ending]
        if self.api == "anthropic":
            thinking = {"type": "thinking", "thinking": "Let me see.", "signature": "s"}
            blocks = [thinking] * thinks + [{"type": "text", "text": text}]
            body = {"content": blocks, "stop_reason": stop}
        else:
            message = {"refusal": text} if ending == "refused" else {"content": text}
            message |= {"reasoning_content": "Let me see."} if thinks else {}
            body = {
                "choices": [{"message": message, "finish_reason": stop}],
                "usage": {"prompt_tokens": tokens_read},
            }
        return self.sends(200, json.dumps(body))

    def fails(self, status, message, headers=None):
        return self.sends(status, json.dumps({"error": {"message": message}}), headers)

    def sends(self, status, body, headers=None):
        self.replies.append((status, body, {"content-type": "application/json", **(headers or {})}))
        return self

    def hangs(self):
        self.replies.append(None)
        return self

    def trickles(self):
        """Sends a space every few milliseconds, as a gateway does to hold a connection open."""
        self.replies.append("trickle")
        return self


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        server.headers.append(self.headers)
        reply = server.replies[min(len(server.requests), len(server.replies)) - 1]
        if self.path != ("/v1/messages" if server.api == "anthropic" else "/v1/chat/completions"):
            reply = (404, "{}", {})
        if reply is None:
            server.closing.wait()
            return
        if reply == "trickle":
            self._trickle()
            return
        status, body, headers = reply
        self.send_response(status)
        for name, value in {**headers, "content-length": len(body.encode())}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def _trickle(self):
        self.send_response(200)
        self.end_headers()
        self.server.is_trickling.set()
        try:
            while not self.server.closing.wait(0.01):
                self.wfile.write(b" ")
        except OSError:
            self.server.was_hung_up_on.set()

    def log_message(self, *arguments):
        pass
