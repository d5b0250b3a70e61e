"""Extraction on a few typed lines, with the shipped labeller and a scripted language model."""

from dataclasses import replace
from pathlib import Path

from app.wiring import engines
from core.control import Control
from core.domains.catalogue import load_domain
from core.engines import Model, ModelPlan, Wording
from core.extraction.extract import extract
from core.readers import read_text


class ScriptedModel:
    def __init__(self, answer, chance=1.0, small=False, takes_for_a_task=""):
        self.answer = answer
        self.chance = chance
        self.small = small
        self.takes_for_a_task = takes_for_a_task  # words of the one line that it is sure is a task
        self.prompts = []

    def reply(self, model, prompt, control):
        self.prompts.append(prompt)
        return self.answer(prompt)

    def word(self, model, prompt, control):
        lines = self.reply(model, prompt, control).split("|")
        return [Wording(line, self.chance, self.small) for line in lines]

    def choose(self, model, prompt, choices, control):
        self.prompts.append(prompt)
        last_line = prompt.text.splitlines()[-3]
        is_task = self.takes_for_a_task and self.takes_for_a_task in last_line
        return [0.998, 0.001, 0.001] if is_task else [0.001, 0.001, 0.998]


class ScriptedWriter:
    def __init__(self, *wordings):
        self.wordings = list(wordings)
        self.briefs = []

    def write(self, model, briefs, control):
        self.briefs += briefs
        return (self.wordings for _ in briefs)


def find(text, domain="general", model=None, profile="balanced", writer=None):
    scripted = Model("scripted", Path())
    plan = ModelPlan(profile, extractor=scripted, writer=writer and scripted)
    plan = plan if model else ModelPlan("speed")
    transcript = read_text(text, "talk.txt")
    wired = replace(engines(), language_model=model, writer=writer)
    return extract(transcript, load_domain(str(domain)), plan, wired, Control())


def sure(findings, kind):
    return [item for item in findings.items if item.kind == kind and item.confidence >= 0.7]
