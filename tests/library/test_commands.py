from core.jobs.process import process
from tests.support.cli import EXAMPLES, minutebook
from tests.support.meetings import sample_meeting, write_packet


def test_from_adding_to_deleting(library, tmp_path):
    packet = write_packet(tmp_path, sample_meeting(packet_id="acme", title="Acme", date=None)).path
    assert minutebook("add", packet, "--collection", "Acme").code == 3
    minutebook("collections", "create", "Acme")
    assert "Zephyr" in minutebook("collections", "vocabulary", "Acme", "Zephyr").out
    minutebook("add", packet, "--collection", "Acme")
    within = ("--collection", "Acme")
    assert minutebook("list", *within).out == "no date     Acme [Acme]  (transcript-acme)\n"
    found = minutebook("search", "firewall", *within).out
    assert "seg-005 00:40  Sam Okafor: The staging" in found
    assert "firewall ticket" in minutebook("ask", "What blocks staging?", *within).out
    [action] = minutebook("actions", "--owner", "Sam", "--json", *within).envelope["data"][
        "actions"
    ]
    assert (action["text"], action["due_on"]) == ("Send the cost sheet to finance", None)
    assert minutebook("delete", "transcript-acme").code == 0
    assert minutebook("list", *within).out == "No meetings in Acme.\n"


def test_search_says_when_there_is_more(library):
    data = minutebook("search", "launch", "--limit", 2, "--json").envelope["data"]
    assert (len(data["hits"]), data["more"]) == (2, True)


def test_processing_into_a_collection(library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    asked = ("process", EXAMPLES / "launch-meeting.vtt", "--collection", "acme", "--json")
    assert "no collection named acme" in minutebook(*asked).envelope["error"]["message"]
    assert len(library.meetings()) == 2
    minutebook("collections", "create", "Acme")
    minutebook("collections", "vocabulary", "Acme", "Zephyr")
    prompts = []

    def noting(job, *others, **consent):
        prompts.append(job.options.speech.initial_prompt)
        return process(job, *others, **consent)

    monkeypatch.setattr("core.jobs.process.process", noting)
    packet = minutebook(*asked).packet
    assert [entry.packet for entry in library.meetings("Acme")] == [packet]
    assert prompts == ["Zephyr"]
