import json
import os
import random
import re
import subprocess
import sys
import tracemalloc
from contextlib import redirect_stdout

import pytest

from app.main import run
from tests.support.agent_logs import prompt, reply, result, session, text, use, write_log
from tests.support.cli import minutebook

REPORTS = [
    *(["summary"], ["bloat"], ["tools"], ["errors"], ["messages"]),
    *(["trace-tool", "Read"], ["trace-skill", "plan"], ["extract", ".type"]),
]


@pytest.fixture(autouse=True)
def projects(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    return tmp_path / "claude" / "projects"


@pytest.fixture
def log(tmp_path):
    return write_log(tmp_path / "s1.jsonl", session())


def data(*arguments):
    ran = minutebook("log", *arguments, "--json")
    assert ran.code == 0 and ran.envelope["ok"], ran.out
    return ran.envelope["data"]


def rows(columns, *arguments):
    return [tuple(row[name] for name in columns.split()) for row in data(*arguments)["rows"]]


def test_summary_counts_usage_once_a_reply_and_keeps_sidechains_apart(log):
    found = data("summary", log)
    assert found["main"] == {
        "prompts": 2,
        "replies": 2,
        "tool_calls": 4,
        "tool_errors": 1,
        "api_errors": 1,
        "system_errors": 1,
        "interruptions": 1,
        "compactions": 1,
        "input_tokens": 8,
        "output_tokens": 48,
        "cache_creation_input_tokens": 200,
        "cache_read_input_tokens": 1300,
        "peak_context": 1104,
    }
    assert (found["sidechains"]["replies"], found["sidechains"]["peak_context"]) == (1, 70_104)
    assert (found["started"], found["ended"]) == ("2026-03-09T14:00:00Z", "2026-03-09T14:05:00Z")
    assert (found["title"], found["sessions"], found["models"]) == (
        "Penny hunt",
        ["s1"],
        ["sonnet"],
    )
    assert found["line_types"]["telemetry"] == 1
    assert (found["repeated_lines"], found["broken_lines"]) == (1, 0)
    assert re.search(r"Peak context +1,104 +70,104", minutebook("log", "summary", log).out)


def test_bloat_measures_string_and_list_results_but_not_the_clients_copy(log):
    assert rows("id tool size share line about", "bloat", log, 2) == [
        ("t1", "Read", 12_000, 0.9229, 5, "money.py"),
        ("t3", "Read", 990, 0.0761, 7, "{}"),
    ]
    assert re.search(r"12,000 +92.3% +Read", minutebook("log", "bloat", log).out)


def test_sidechains_are_shown_when_asked_for(log):
    assert "--thread all" in minutebook("log", "bloat", log).err
    assert rows("id thread", "bloat", log, "--thread", "sidechains") == [("t4", "a1")]
    assert rows("id", "bloat", log, 2, "--thread", "all") == [("t4",), ("t1",)]


def test_tools(log):
    assert rows(
        "thread tool calls errors total_size largest_size", "tools", log, "--thread=all"
    ) == [
        ("main", "Read", 3, 0, 12_990, 12_000),
        ("main", "Bash", 1, 1, 12, 12),
        ("sidechains", "Grep", 1, 0, 50_000, 50_000),
    ]


def test_trace_tool_pairs_by_id(log):
    assert rows("id input status size", "trace-tool", log, "read") == [
        ("t1", {"file_path": "money.py"}, "ok", 12_000),
        ("t3", {}, "ok", 990),
        ("t5", {}, "no result", 0),
    ]
    assert "Tools in the log: Bash, Grep, Read." in minutebook("log", "trace-tool", log, "Raed").out


def test_a_result_may_come_first_or_alone(tmp_path):
    lines = [result("a", "early"), reply("m", use("a", "Read")), result("b", "orphan!")]
    path = write_log(tmp_path / "cut.jsonl", lines)
    assert rows("tool size", "bloat", path) == [("(unknown)", 7), ("Read", 5)]
    assert data("summary", path)["main"]["tool_calls"] == 1


def test_trace_skill_finds_both_forms_and_the_calls_up_to_the_next_prompt(tmp_path):
    typed = "<command-name>/kit:plan</command-name>\n<command-args>a < b</command-args>"
    lines = [
        prompt(f"<command-message>plan</command-message>\n{typed}"),
        prompt([text("p" * 70)], isMeta=True),
        reply("m1", use("t1", "Read")),
        reply("m9", use("t9", "Grep"), isSidechain=True),
        prompt("Again, please."),
        reply("m2", use("t2", "Skill", skill="gone"), use("t3", "Skill", skill="plan", args="Q3")),
        result("t2", "Unknown skill", failed=True),
        result("t3", "Launching skill: plan"),
        prompt([text("p" * 90)], isMeta=True),
        reply("m3", use("t4", "Write")),
        prompt("Thanks."),
        reply("m4", use("t5", "Bash")),
    ]
    path = write_log(tmp_path / "skills.jsonl", lines)
    found = rows("skill by arguments injected_size calls", "trace-skill", path, "plan")
    assert [(*row[:-1], [call["id"] for call in row[-1]]) for row in found] == [
        ("kit:plan", "user", "a < b", 70, ["t1"]),
        ("plan", "model", "Q3", 90, ["t4"]),
    ]
    assert rows("status injected_size", "trace-skill", path, "gone") == [("error", None)]
    assert "90 characters injected" in minutebook("log", "trace-skill", path, "plan").out


def test_errors(log):
    assert rows("line kind tool about error", "errors", log) == [
        (8, "tool", "Bash", "pytest", "No such file"),
        (13, "api", None, "", "API Error: 529"),
        (14, "system", None, "", "Hook failed"),
    ]


def test_messages_join_the_lines_of_a_reply(log):
    first, second, third, *_ = data("messages", log)["rows"]
    assert (first["kind"], first["size"], first["usage"]) == ("prompt", 31, None)
    assert second["blocks"] == ["thinking", "tool_use", "tool_use", "tool_use"]
    assert (second["usage"]["output_tokens"], second["context"]) == (38, 1104)
    assert (third["role"], third["size"]) == ("user", 12_000)


USES = 'select(.type == "assistant") | .message.content[]? | select(.type == "tool_use")'
RESULTS = 'select(.type == "user") | .message.content[]? | select(.type == "tool_result")'
RECIPES = {
    ".type": ["summary", "user", "assistant"],
    f"{RESULTS} | select((.content | tostring | length) > 10000) | .tool_use_id": ["t1", "t4"],
    USES + r' | "\(.name): \(.input | keys | join(", "))"': [
        "Read: file_path",
        "Bash: command, timeout",
    ],
    'select(.type == "user" or .type == "assistant") | .message.content[]? | .type': [
        *("thinking", "tool_use", "tool_result")
    ],
    f"{USES} | select(.id == $id) | .input": ['{"command":"pytest","timeout":9}'],
    f"{RESULTS} | select(.tool_use_id == $id) | .content": ["No such file"],
    RESULTS + ' | if .content | type == "array" then (.content | map(.text // "") | add) '
    "else .content end | length": ["12000", "990", "12"],
    'select(.type == "assistant" and .message.usage) | '
    r'"\(.message.usage.input_tokens) in, \(.message.usage.output_tokens) out"': ["4 in, 1 out"],
}


@pytest.mark.parametrize("recipe", RECIPES)
def test_extract_runs_jq(log, recipe):
    ran = minutebook("log", "extract", log, recipe, "--arg", "id=t2")
    assert (ran.code, ran.err) == (0, "")
    assert ran.out.splitlines()[: len(RECIPES[recipe])] == RECIPES[recipe]


def test_extract_reports_a_faulty_filter(log):
    assert minutebook("log", "extract", log, ".a[").code == 2
    assert minutebook("log", "extract", log, ".", "--arg", "id").code == 2
    everywhere = minutebook("log", "extract", log, "1, .type.x", "--json")
    assert (everywhere.code, everywhere.envelope["ok"]) == (6, False)
    somewhere = minutebook("log", "extract", log, ".message.id // empty")
    assert somewhere.out.split() == ["m1", "m1", "m1", "m2", "m3"]
    assert "failed on 1 line, first at s1.jsonl:19" in somewhere.err


@pytest.mark.parametrize("report", REPORTS, ids=lambda report: report[0])
def test_a_half_written_line_a_mark_and_crlf_change_no_answer(log, report):
    name, *rest = report
    clean = minutebook("log", name, log, *rest).out
    half = '{"type":"user","message":{"content":"café'.encode()[:-1]
    log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n") + b"\r\n" + half)
    ran = minutebook("log", name, log, *rest)
    assert (ran.code, ran.out) == (0, clean)
    assert "Skipped 1 broken line." in ran.err


def test_output_cut_inside_an_emoji_still_counts_and_cannot_command_the_terminal(tmp_path):
    lines = [reply("m", use("t", "Bash")), result("t", "\x1b[2Jcut \ud83d", failed=True)]
    path = write_log(tmp_path / "cut.jsonl", lines)
    assert rows("error", "errors", path) == [("[2Jcut ?",)]
    assert data("extract", path, ".type")["rows"] == ["assistant", "user"]


@pytest.mark.parametrize("report", [["summary"], ["extract", "."]])
@pytest.mark.parametrize(
    "content", [None, b"", b"Ana: Hello\n", b"[" * 9999, "{}".encode("utf-16")]
)
def test_what_is_no_log_is_an_input_error(tmp_path, report, content):
    path = tmp_path / "other.jsonl"
    if content is not None:
        path.write_bytes(content)
    ran = minutebook("log", report[0], path, *report[1:], "--json")
    assert (ran.code, ran.envelope["error"]["code"]) == (3, "input_error")


def test_any_field_may_be_missing_or_of_another_type(tmp_path):
    chance = random.Random(1)

    def damaged(value):
        if chance.random() < 0.04:
            return chance.choice([None, -1, 2**70, 1.5, True, "", "odd", [], [None], {}])
        if isinstance(value, dict):
            return {key: damaged(each) for key, each in value.items() if chance.random() > 0.04}
        return list(map(damaged, value)) if isinstance(value, list) else value

    lines = [damaged(each) for _ in range(60) for each in session()]
    path = write_log(tmp_path / "odd.jsonl", lines)
    for name, *rest in REPORTS:
        assert minutebook("log", name, path, *rest).code == 0
    found = data("summary", path)
    counted = sum(found["line_types"].values()) + found["repeated_lines"] + found["broken_lines"]
    assert counted == len(lines) and found["broken_lines"] < len(lines) / 3


def test_a_project_is_found_by_its_working_folder_with_its_sub_agents(tmp_path, projects):
    work = tmp_path / "my_app.v2"
    work.mkdir()
    assert minutebook("log", "summary", work).code == 3
    kept = projects / re.sub(r"[/\\:_.]", "-", str(work.resolve()))
    old = [prompt("One"), reply("m1", text("Yes"))]
    os.utime(write_log(kept / "s1.jsonl", old), (1, 1))
    write_log(kept / "agent-old.jsonl", [reply("m2", isSidechain=True)])
    write_log(kept / "s2.jsonl", [each | {"sessionId": "s2"} for each in (*old, prompt("Two"))])
    agent = write_log(kept / "s2/subagents/agent-b.jsonl", [reply("m3", isSidechain=True)])

    def counts(*arguments):
        found = data("summary", *arguments)
        return found["main"]["prompts"], found["main"]["replies"], found["sidechains"]["replies"]

    assert counts(work) == counts(kept) == (2, 1, 2)
    assert counts(work, "--latest") == (2, 1, 1)
    assert counts(kept / "s1.jsonl") == (1, 1, 1)
    assert rows("line", "messages", agent) == [(1,)]
    assert "s2.jsonl" in minutebook("log", "messages", work).out


@pytest.mark.parametrize("report", [["summary"], ["messages", "--json"], ["extract", "."]])
def test_memory_does_not_follow_the_size_of_the_log(tmp_path, log, report):
    path = write_log(tmp_path / "big.jsonl", (result(f"t{n}", "x" * 50_000) for n in range(200)))
    minutebook("log", report[0], log, *report[1:])  # pays for the imports
    tracemalloc.start()
    with (
        (tmp_path / "out").open("w") as out,
        redirect_stdout(out),
        pytest.raises(SystemExit) as end,
    ):
        run(["log", report[0], str(path), *report[1:]])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert end.value.code == 0 and peak < path.stat().st_size / 4


def test_a_reader_that_stops_early_causes_no_error(tmp_path):
    path = write_log(tmp_path / "big.jsonl", (prompt("x" * 9_000) for _ in range(200)))
    command = [
        sys.executable,
        "-c",
        "from app.main import main; main()",
        "log",
        "extract",
        path,
        ".",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["type"] == "user"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
