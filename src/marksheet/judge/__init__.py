"""Models that judge text. `choose_judge` gives a `Judge`, and a `Judge` answers a `Task`."""

from marksheet.judge.choice import choose_judge
from marksheet.judge.protocol import Embed, Entail, Judge, JudgeError, Task, closed_object

__all__ = ["Embed", "Entail", "Judge", "JudgeError", "Task", "choose_judge", "closed_object"]
