"""Words that tell a speaker's label from other things before a colon or inside brackets."""


def _listed(text: str) -> frozenset[str]:
    return frozenset(entry.strip() for entry in text.split(","))


HEADINGS = _listed(
    """note, notes, nb, n.b, ps, p.s, fyi, btw, e.g, i.e, re, cc, bcc, to, from, http, https, ftp,
    mailto, url, link, links, email, e-mail, phone, tel, address, website, password, passcode,
    action, actions, action item, action items, action point, todo, to do, to-do, task, tasks,
    decision, decisions, decided, agreed, resolved, motion, vote, question, questions, answer,
    open question, open questions, agenda, agenda item, item, topic, topics, subject, title, date,
    time, when, where, who, what, why, how, location, venue, duration, attendees, participants,
    present, absent, apologies, invited, speakers, meeting, meeting title, meeting id, minutes,
    meeting notes, next meeting, summary, summary keywords, keywords, tags, overview, recap,
    transcript, recording, video, source, reference, references, next, next step, next steps, step,
    follow-up, follow up, owner, due, due date, deadline, status, priority, update, updates, edit,
    correction, reminder, warning, caution, important, urgent, attention, tip, hint, example,
    for example, problem, issue, issues, solution, result, results, outcome, conclusion, goal,
    goals, objective, purpose, plan, plans, idea, ideas, proposal, option, options, risk, risks,
    blocker, blockers, context, background, discussion, details, comment, comments, feedback,
    reason, pros, cons, budget, cost, price, total, timeline, schedule, scope, project, error, info,
    side note, quick note, please note, key point, key points, takeaway, takeaways, key takeaways,
    bottom line, good news, bad news, fun fact, spoiler, disclaimer, quote, translation, caveat,
    quick question, one thing, two things, three things, one more thing, last thing, point, part,
    chapter, section, slide, phase, rule, number, first, second, third, finally, lastly, one, two,
    three, also, again, plus, remember, look, listen, okay, ok, yes, no, well, so, now, then,
    anyway, basically, actually, honestly, today, tomorrow, yesterday, monday, tuesday, wednesday,
    thursday, friday, saturday, sunday, lunch, break, kind, language, aob, tl;dr, tldr,
    music, applause, laughter, laughs, laughing, inaudible, crosstalk, silence, noise, pause,
    unintelligible, indistinct, cough, coughs, sighs, foreign, blank_audio, background noise,
    hinweis, wichtig, achtung, notiz, datum, thema, frage, antwort, aufgabe, beschluss, teilnehmer,
    ort, beispiel, musik, remarque, objet, ordre du jour, exemple, décision, musique, lieu,
    nota, fecha, tema, asunto, pregunta, respuesta, importante, ejemplo, música, asistentes,
    opmerking, примечание, важно, вопрос, 注意, 注, 备注, 日期, 时间, 議題, 日時, 場所, 참고"""
)
SENTENCE_WORDS = _listed(
    """the, a, an, this, that, these, those, is, are, was, were, be, am, has, have, had, does, did,
    do, i, we, you, they, it, he, she, my, our, your, their, me, us, it's, that's, here's, there's,
    i'm, i'll, we'll, we're, let's, it’s, that’s, here’s, i’m, let’s, here, there, what, which,
    and, but, or, so, if, because, as, at, to, for, with, about, until, before, after, around, on,
    in, not, would, should, could, said, says, like, follows, thing, things, very, just, thanks,
    ist, sind, das, wir, ich, und, um, est, sont, nous, je, c'est, que, es, una, los, las"""
)
PARTICLES = _listed("van, von, der, den, de, del, della, di, da, dos, du, la, le, bin, al, el, ter")
