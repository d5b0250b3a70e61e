import datetime as dt

import pytest

from core.due_dates import resolve_due

TUESDAY = dt.date(2026, 3, 3)


@pytest.mark.parametrize(
    ("phrase", "day"),
    [
        ("by Thursday", "2026-03-05"),
        ("Monday morning", "2026-03-09"),
        ("Friday next week", "2026-03-13"),
        ("Friday this week", "2026-03-06"),
        ("bis Freitag", "2026-03-06"),
        ("tomorrow night", "2026-03-04"),
        ("before end of day", "2026-03-03"),
        ("right after this call", "2026-03-03"),
        ("by the end of next week", "2026-03-13"),
        ("end of the month", "2026-03-31"),
        ("in two weeks", "2026-03-17"),
        ("by the 2nd", "2026-04-02"),
        ("January 15th", "2027-01-15"),
        ("bis zum 12. März", "2026-03-12"),
        ("2026-05-01", "2026-05-01"),
    ],
)
def test_a_phrase_with_one_meaning_has_a_day(phrase, day):
    assert resolve_due(phrase, TUESDAY) == dt.date.fromisoformat(day)


@pytest.mark.parametrize(
    "phrase",
    ["next Friday", "Tuesday", "soon", "next week", "Monday or Wednesday", "February 30", "in May"],
)
def test_a_phrase_with_several_meanings_has_none(phrase):
    assert resolve_due(phrase, TUESDAY) is None


@pytest.mark.parametrize(
    "phrase",
    [
        "Friday in two weeks",
        "a week on Friday",
        "the following Friday",
        "the first Friday in May",
        "Friday 3/20",
        "next month on the 5th",
        "übernächste Woche Freitag",
        "vendredi prochain",
        "by February 27",
    ],
)
def test_a_day_further_off_or_just_past_is_not_taken_for_the_coming_one(phrase):
    assert resolve_due(phrase, TUESDAY) is None


def test_without_the_meetings_date_nothing_is_worked_out():
    assert resolve_due("tomorrow", None) is None
