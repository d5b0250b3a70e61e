"""Made-up Claude Code logs."""

import json
from itertools import count

_uuids = count()


def line(kind, content, *, message=None, **fields):
    body = {"role": kind, "content": content, **(message or {})}
    return {"type": kind, "uuid": f"u{next(_uuids)}", "sessionId": "s1", "message": body, **fields}


def prompt(text, **fields):
    return line("user", text, **fields)


def reply(id, *blocks, out=10, cached=1000, **fields):
    usage = {
        "input_tokens": 4,
        "output_tokens": out,
        "cache_creation_input_tokens": 100,
        "cache_read_input_tokens": cached,
    }
    message = {"id": id, "model": "sonnet", "usage": usage}
    return line("assistant", list(blocks), message=message, **fields)


def text(words):
    return {"type": "text", "text": words}


def use(id, name, **given):
    return {"type": "tool_use", "id": id, "name": name, "input": given}


def result(id, content, failed=False, **fields):
    block = {"type": "tool_result", "tool_use_id": id, "content": content}
    return line("user", [block | ({"is_error": True} if failed else {})], **fields)


def write_log(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(each)}\n" for each in lines), encoding="utf-8")
    return path


def session():
    agent = {"isSidechain": True, "agentId": "a1"}
    first = prompt("Why are the totals a penny out?", timestamp="2026-03-09T14:00:00.000Z")
    return [
        {"type": "summary", "summary": "Penny hunt"},
        first,
        reply("m1", {"type": "thinking", "thinking": "Floats."}, out=1),
        reply("m1", use("t1", "Read", file_path="money.py"), out=5),
        result("t1", "x" * 12_000, toolUseResult={"copy": "x" * 12_000}),
        reply("m1", use("t2", "Bash", command="pytest", timeout=9), use("t3", "Read"), out=38),
        result("t3", [text("é" * 500), {"type": "image", "source": {}}, text("y" * 490)]),
        result("t2", "No such file", failed=True),
        prompt("Find the callers.", **agent),
        reply("m2", use("t4", "Grep", pattern="total"), cached=70_000, **agent),
        result("t4", "z" * 50_000, **agent),
        first,
        line("assistant", [text("API Error: 529")], isApiErrorMessage=True),
        {"type": "system", "level": "error", "content": "Hook failed"},
        prompt([text("[Request interrupted by user]")]),
        {"type": "system", "subtype": "compact_boundary", "content": "Compacted"},
        prompt("So far: rounding.", isCompactSummary=True),
        prompt("<local-command-stdout>Done</local-command-stdout>"),
        {"type": "telemetry", "message": "of a shape that is new"},
        prompt([text("Round once, then.")]),
        reply("m3", text("I will round at the end."), use("t5", "Read"), cached=300)
        | {"timestamp": "2026-03-09T14:05:00.000Z"},
    ]
