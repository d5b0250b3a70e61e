"""`minutebook log` on a large made-up session, against jq computing the same counts."""

import argparse
import datetime as dt
import json
import random
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.measure import run, run_minutebook

# Small records go to `group_by`. A `reduce` into one large object is far slower in jq 1.6.
JQ_SUMMARY = r"""
def blocks: .message.content | if type == "string" then [{type: "text", text: .}] else . // [] end;
def total(f): reduce .[] as $each (0; . + ($each | f));
def typed: ltrimstr(" ") | (startswith("<local-command-") or startswith("<bash-std")
  or startswith("<task-notification") or startswith("[Request interrupted")) | not;
def totals:
  (map(select(.reply)) | group_by(.reply) | map(max_by(.n).usage)) as $usage
  | {prompts: total(.prompt), replies: ($usage | length), tool_calls: total(.calls),
     tool_errors: total(.failed), api_errors: total(.api), compactions: total(.compaction),
     input_tokens: ($usage | total(.[0])), output_tokens: ($usage | total(.[1])),
     cache_creation_input_tokens: ($usage | total(.[2])),
     cache_read_input_tokens: ($usage | total(.[3])),
     peak_context: ($usage | map(.[0] + .[2] + .[3]) | max // 0)};
def one(f): if f then 1 else 0 end;
[foreach inputs as $line (0; . + 1; . as $n | $line | select(.uuid) | blocks as $blocks | {
  $n, uuid, side: .isSidechain,
  reply: (if .isApiErrorMessage then null else .message.id end),
  usage: (.message.usage | [.input_tokens, .output_tokens, .cache_creation_input_tokens,
    .cache_read_input_tokens]),
  prompt: one(.type == "user" and (.isMeta or .isCompactSummary | not)
    and $blocks[0].type == "text" and ($blocks[0].text | typed)),
  calls: ($blocks | total(one(.type == "tool_use"))), failed: ($blocks | total(one(.is_error))),
  api: one(.isApiErrorMessage), compaction: one(.subtype == "compact_boundary")})]
| unique_by(.uuid)
| {main: (map(select(.side | not)) | totals), sidechains: (map(select(.side)) | totals)}
"""
TOOLS = {"Read": "file_path", "Bash": "command", "Edit": "file_path", "Grep": "pattern"}
NAMES = ("invoice", "total", "rows", "customer", "ledger", "tax", "rounded", "report", "café")
Record = dict[str, Any]


class Session:
    """Split replies, parallel calls, sub-agents, errors, compactions and replayed lines."""

    def __init__(self, result_size: int) -> None:
        self._random, self._result_size = random.Random(7), result_size
        self._time, self._parent = dt.datetime(2026, 3, 9, 9, tzinfo=dt.UTC), ""
        self._code = "\n".join(
            '{:>6}→    {} = {}["{}"] + {}'.format(n, *self._random.choices(NAMES, k=4))
            for n in range(5_000)
        )

    def lines(self) -> Iterator[Record]:
        context = 14_000
        for turn in count(1):
            yield {"type": "file-history-snapshot", "messageId": self._id(), "snapshot": {}}
            prompt = self._line("user", f"Find out why the {turn}th invoice is a penny out.")
            yield from [prompt] * (2 if turn % 25 == 0 else 1)
            for _ in range(self._random.randint(2, 14)):
                context += self._random.randint(100, 2_500)
                yield from self._step(context)
            if turn % 7 == 0:
                agent = {"isSidechain": True, "agentId": self._id()[:8]}
                yield self._line("user", "List the callers of total().") | agent
                for step in range(8):
                    yield from (line | agent for line in self._step(9_000 + 1_500 * step))
            if turn % 11 == 0:
                failure = self._line("assistant", "API Error: 529 Overloaded", model="<synthetic>")
                yield failure | {"isApiErrorMessage": True}
            if context > 150_000:
                context = 20_000
                boundary = self._line("system", "") | {"subtype": "compact_boundary"}
                yield boundary | {"message": None, "content": "Conversation compacted"}
                yield self._line("user", self._text(6_000)) | {"isCompactSummary": True}

    def _step(self, context: int) -> Iterator[Record]:
        tools = self._random.choices(list(TOOLS), (4, 3, 2, 1), k=self._random.choice((1, 1, 2)))
        calls: list[Record] = [
            {"type": "tool_use", "id": f"toolu_{self._id()[-12:]}", "name": tool}
            | {"input": {TOOLS[tool]: f"src/{self._random.choice(NAMES)}.py"}}
            for tool in tools
        ]
        thought = {"type": "thinking", "thinking": self._text(300), "signature": self._id() * 6}
        reply = {"id": f"msg_{self._id()[-12:]}", "model": "claude-sonnet-4"}
        for number, block in enumerate([thought, {"type": "text", "text": "Looking."}, *calls]):
            usage = {"input_tokens": 4, "output_tokens": 1 + 60 * number}
            usage |= {"cache_creation_input_tokens": 512, "cache_read_input_tokens": context}
            yield self._line("assistant", [block], usage=usage, **reply)
        for call in reversed(calls):
            failed = self._random.random() < 0.04
            size = round(self._result_size * self._random.lognormvariate(0, 1.3))
            text = "Exit code 1\nNo such file or directory" if failed else self._text(size)
            result = {"type": "tool_result", "tool_use_id": call["id"], "is_error": failed}
            content = text if call["name"] != "Grep" else [{"type": "text", "text": text}]
            copy = {"toolUseResult": {"stdout": text, "stderr": "", "interrupted": False}}
            yield self._line("user", [result | {"content": content}]) | copy

    def _line(self, kind: str, content: object, **message: object) -> Record:
        self._time += dt.timedelta(seconds=self._random.randint(1, 6))
        parent, self._parent = self._parent, self._id()
        return {
            "parentUuid": parent or None,
            "isSidechain": False,
            "userType": "external",
            "cwd": "/home/example/invoices",
            "sessionId": "dce47b21-0000-4000-8000-3a94877b55cb",
            "version": "2.0.31",
            "gitBranch": "main",
            "type": kind,
            "message": {"role": kind, "content": content, **message},
            "uuid": self._parent,
            "timestamp": f"{self._time:%Y-%m-%dT%H:%M:%S}.000Z",
        }

    def _id(self) -> str:
        return str(uuid.UUID(int=self._random.getrandbits(128)))

    def _text(self, size: int) -> str:
        start = self._random.randrange(100_000)
        return self._code[start : start + size]


def write_log(path: Path, megabytes: float, result_size: int) -> None:
    with path.open("wb") as file:
        for line in Session(result_size).lines():
            file.write(json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")
            if file.tell() > megabytes * 1e6:
                return


def check_counts(path: Path) -> None:
    minutebook = Path(sys.executable).with_name("minutebook")
    ours = json.loads(subprocess.check_output([minutebook, "log", "summary", path, "--json"]))
    theirs = json.loads(subprocess.check_output(["jq", "-n", JQ_SUMMARY, path]))
    for side, counts in theirs.items():
        if (found := {name: ours["data"][side][name] for name in counts}) != counts:
            raise SystemExit(f"The counts of {side} differ:\nours {found}\njq   {counts}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=500)
    parser.add_argument(
        "--result-size", type=int, default=1_500, help="median characters of a tool result"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "session.jsonl"
        write_log(path, arguments.megabytes, arguments.result_size)
        check_counts(path)
        version = subprocess.check_output(["jq", "--version"], text=True).strip()
        peer = run("jq", "-n", JQ_SUMMARY, path)
        print(
            f"| {arguments.megabytes:g} MB, counts agree | Seconds | Peak MB | jq's time / ours |"
        )
        print("| --- | --- | --- | --- |")
        print(f"| {version} | {peer.seconds:.1f} | {peer.peak_mb:.0f} | |")
        for name, *rest in (["summary"], ["bloat"], ["messages", "--json"], ["extract", ".type"]):
            ours = run_minutebook("log", name, path, *rest)
            ratio = f"{peer.seconds / ours.seconds:.1f}" if name == "summary" else ""
            print(f"| `log {name}` | {ours.seconds:.1f} | {ours.peak_mb:.0f} | {ratio} |")


if __name__ == "__main__":
    main()
