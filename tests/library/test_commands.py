import json

from typer.testing import CliRunner

from app.commands.library import commands
from tests.support.meetings import sample_meeting, write_packet


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)))


def test_from_adding_to_deleting(library, tmp_path):
    packet = write_packet(tmp_path, sample_meeting(packet_id="acme", title="Acme", date=None)).path
    assert run("add", packet, "--collection", "Acme").exit_code == 3
    run("collections", "create", "Acme")
    assert "Zephyr" in run("collections", "vocabulary", "Acme", "Zephyr").output
    run("add", packet, "--collection", "Acme")
    within = ("--collection", "Acme")
    assert run("list", *within).output == "no date     Acme [Acme]  (transcript-acme)\n"
    assert "seg-005 00:40  Sam Okafor: The staging" in run("search", "firewall", *within).output
    assert "firewall ticket" in run("ask", "What blocks staging?", *within).output
    [action] = json.loads(run("actions", "--owner", "Sam", "--json", *within).output)["data"][
        "actions"
    ]
    assert (action["text"], action["due_on"]) == ("Send the cost sheet to finance", None)
    assert run("delete", "transcript-acme").exit_code == 0
    assert run("list", *within).output == "No meetings in Acme.\n"


def test_search_says_when_there_is_more(library):
    data = json.loads(run("search", "launch", "--limit", 2, "--json").output)["data"]
    assert (len(data["hits"]), data["more"]) == (2, True)
