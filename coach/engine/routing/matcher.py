"""Picks who answers a message, and which part of it, from the examples in the members' files."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from coach.engine.context.turn import Conversation, Decision
from coach.engine.teams.team import Team
from coach.models.embeddings import Embed, closeness, outer_sentences
from coach.models.prompt import clip

# Closeness to the nearest example at which a text is...
_REMOTELY = 0.20  # worth a guess, if it is no request and is still further from what is off topic
_FAINTLY = 0.25  # not to be turned away in the middle of a conversation
_RELATED = 0.30  # worth an answer, when nothing else claims it
_ON_SUBJECT = 0.42  # about that member's subject
_UNMISTAKABLE = 0.55  # enough to take a follow-up away from whoever spoke last
_SMALL_TALK = 0.62  # enough for the host to take a question away from a specialist
_OUTSIDERS_LEAD = 0.25  # over the last speaker, to take a follow-up without having spoken
_SURE, _SURE_LEAD = 0.45, 0.1  # with this lead over the next subject, worth a call before the router has decided

# Only the two ends of a long message are read: that is where people put the question.
_MOST_SENTENCES = 6
_MOST_CLAUSES = 4
_SHORT_WORDS = 6

OFF_TOPIC, FOLLOW_UP = "(off topic)", "(follow-up)"
_FOLLOW_UPS = (
    "Tell me more",
    "Why is that?",
    "Can you explain that more simply?",
    "Give me an example",
    "Any other ideas?",
    "How long should I do it for?",
    "Which of them is best?",
    "Is there another option?",
    "How can I improve?",
    "Can I have a few more?",
    "How often?",
    "How much?",
    "What should I do?",
    "Where do I start?",
    "Make it shorter",
    "That didn't work for me",
    "Yes please",
    "No, not really",
)

_QUESTION = "what|how|which|when|where|why|who|should|can|could|would|do|does|is|are"
_PREPOSITION = "through|with|by|via|for|on|about|of|in|to|before|after|during|between"
_BREAK = re.compile(r"(?:[,;] | (?=(?:and|or|but|plus|&) ))(?:(?:and|or|but|plus|also|then|&) )*", re.I)
_CAUSE = re.compile(r" (?:because of|because|due to|since) ", re.I)
_ASKS = re.compile(rf"({_QUESTION}|any|anything|please|give|tell|help|suggest|show|i (also )?need)\b", re.I)
_STATES = re.compile(r"(i|im|my|we|it)\b", re.I)
_UNFINISHED = re.compile(rf"\b({_PREPOSITION})$", re.I)
_LEAD_IN = re.compile(rf"\b({_PREPOSITION}|{_QUESTION}|i'm|i|am|me|my|need|want|feel|best|good|suggest) ", re.I)
_GOAL = re.compile(r" (to|for|if|so|(is|are|will|would|should|helps?)(?! (i|me)\b)) .*", re.I)
_ANSWERS = re.compile(r"(i(?! (want|keep|feel|can'?t)\b)|im|we|about|\d+)\b", re.I)
_SUPPOSES = re.compile(r"(and |but )?(what if|if|when i|while|(what|how) about)\b", re.I)
_GOES_ON = re.compile(r"(and|but|or|so)\b", re.I)
_POINTS_BACK = re.compile(r"\b(it(?! \w+ to )|that|those|them|these|instead|else)\b", re.I)
_REQUESTS = re.compile(
    r"(and |please )?(who|what|when|where|why|how|write|draft|find|recommend|translate|explain|tell|book|solve|fix)"
    r"\b\S*( \S+){3}",
    re.I,
)
_FILLER = re.compile(
    rf"{_QUESTION}|{_PREPOSITION}|.|an|the|and|or|but|so|if|at|me|my|you|it|that|this|am|be|get|have|need|"
    "want|more|much|many|good|best|better|give|tell|help|some|any|up"
)


@dataclass(frozen=True)
class Match:
    member: str
    part: str
    """The member's own part of the message, as text that stands alone."""
    why: str
    follows: bool = False
    """Whether the message has no subject of its own, and leans on the one before."""
    doubtful: bool = False
    """Whether it is answered only because nothing shows it to be off topic."""


@dataclass(frozen=True)
class _Clause:
    joint: str
    """What ties it to the clause before, such as " and "; empty at the start of a sentence."""
    text: str
    asks: bool
    listed: bool
    """Whether it is only a further item, such as "train" in "by bus and train"."""


@dataclass(frozen=True)
class _Subjects:
    """The examples of each member, of off-topic requests and of follow-ups."""

    examples: dict[str, Sequence[str]]
    embed: Embed | None

    def score(self, text: str, subject: str) -> float:
        examples = self.examples[subject]
        return closeness(text, examples, self.embed) if self.embed else _overlap(text, examples)

    def nearest(self, text: str) -> tuple[str, float]:
        return max(((name, self.score(text, name)) for name in self.examples), key=lambda pair: pair[1])

    def of(self, clause: _Clause, least: float) -> list[str]:
        """What a clause is clearly about; two subjects where it names a problem and its cause."""
        # The goal that ends a list belongs to all of it: "pack and save for a holiday".
        pieces = _CAUSE.split(_GOAL.sub("", clause.text) if clause.listed else clause.text, maxsplit=1)
        return [name for name, score in map(self.nearest, pieces) if score >= least]

    def keyword(self, text: str, subject: str) -> int:
        """Where the word that says most about `subject` starts."""
        words = list(re.finditer(r"\w+", text))[-12:]
        return max((self.score(word[0], subject), word.start()) for word in words)[1] if words else 0


def match(
    team: Team,
    message: str,
    last_speaker: str | None,
    embed: Embed | None,
    *,
    without: Collection[str] = (),
    with_parts: bool = True,
) -> list[Match]:
    """Who should answer, in the team's order and `without` those members; nobody when the message is off topic."""
    subjects = _subjects_of(team, embed, without)
    read = outer_sentences(message, _MOST_SENTENCES)
    gist = " ".join(read)
    nearest, score = subjects.nearest(gist)
    specialists = [id_ for id_ in team.members if id_ != team.host]
    last = last_speaker if last_speaker in team.members else None
    clauses = [clause for sentence in read for clause in _clauses(sentence)]
    follows = _is_follow_up(gist, clauses) or (nearest == FOLLOW_UP and score >= _ON_SUBJECT)
    least = _UNMISTAKABLE if last and follows else _ON_SUBJECT
    in_conversation = last in specialists
    if in_conversation:
        if _changes_the_subject(gist, subjects, team):
            return []
    elif nearest == OFF_TOPIC and score >= (least if _SUPPOSES.match(gist) else _ON_SUBJECT):
        return []

    owners = [[id_ for id_ in subjects.of(clause, least) if id_ in specialists] for clause in clauses]
    if any(ids and clause.asks for clause, ids in zip(clauses, owners, strict=True)):
        # Beside a question with a subject, a statement is background that every member needs.
        owners = [ids if clause.asks else [] for clause, ids in zip(clauses, owners, strict=True)]
    chosen = [id_ for id_ in specialists if any(id_ in ids for ids in owners)]

    if len(chosen) > 1 and with_parts:
        return [Match(id_, _part(id_, clauses, owners, subjects), why_chosen(team, id_)) for id_ in chosen]
    if chosen:
        return [Match(id_, message, why_chosen(team, id_)) for id_ in chosen]
    if in_conversation and nearest == team.host and any(clause.asks for clause in clauses):
        least = least if re.search(r"(?i)\b(your|are you|you do)\b", gist) else _SMALL_TALK
    if nearest in team.members and score >= least:
        return [Match(nearest, message, why_chosen(team, nearest))]
    if last and follows:
        return [Match(last, message, "This follows on from the last reply.", follows=True)]
    if nearest in specialists and score >= _RELATED:
        return [Match(nearest, message, why_chosen(team, nearest))]
    if last and in_conversation:
        return [Match(last, message, "This names no new subject.", follows=True)]
    if team.host and follows and nearest != OFF_TOPIC:
        return [Match(team.host, message, "This names no subject yet.", follows=True)]
    return _benefit_of_the_doubt(team, message, gist, subjects) if embed and team.off_topic else []


def _benefit_of_the_doubt(team: Team, message: str, gist: str, subjects: _Subjects) -> list[Match]:
    """Real messages often resemble no example. Where a team says what is off topic, that alone turns none away."""
    specialists = [id_ for id_ in subjects.examples if id_ in team.members and id_ != team.host]
    score, nearest = max(((subjects.score(gist, id_), id_) for id_ in specialists), default=(0.0, ""))
    off_topic = subjects.score(gist, OFF_TOPIC)
    is_request = bool(_REQUESTS.match(gist) or _ASKS.match(gist))
    least = max(_FAINTLY, off_topic) if is_request else max(_REMOTELY, off_topic)
    if score >= least:
        return [Match(nearest, message, why_chosen(team, nearest), doubtful=True)]
    if team.host and not is_request and off_topic < max(_RELATED, score + _SURE_LEAD):
        return [Match(team.host, message, "This names no subject yet.", doubtful=True)]
    return []


def _changes_the_subject(text: str, subjects: _Subjects, team: Team) -> bool:
    """In a conversation, closeness alone turns nothing away. The text must also be a request that needs no context."""
    if not _REQUESTS.match(text) or _POINTS_BACK.search(text) or _SUPPOSES.match(text):
        return False
    nearest, score = subjects.nearest(text)
    if nearest == OFF_TOPIC and score >= _UNMISTAKABLE:
        return True
    specialists = [name for name in subjects.examples if name in team.members and name != team.host]
    if any(subjects.score(text, name) >= _FAINTLY for name in specialists):
        return False
    return nearest == OFF_TOPIC or (nearest == team.host and score < _RELATED)


def likely_first(team: Team, message: str, last_speaker: str | None, embed: Embed | None) -> str | None:
    """Who is worth a call before the router has decided.

    That is the first of several members, the last speaker on a follow-up, or one whose subject it clearly is.
    """
    found = match(team, message, last_speaker, embed, with_parts=False)
    if not found or found[0].doubtful:
        return None
    subjects, gist = _subjects_of(team, embed), " ".join(outer_sentences(message, _MOST_SENTENCES))
    # A longer statement that resembles no example is more often a new subject than a follow-up.
    goes_on = not found[0].follows or len(gist.split()) <= _SHORT_WORDS or _leans_back(gist)
    if len(found) > 1 or (goes_on and found[0].member == last_speaker and last_speaker != team.host):
        return found[0].member
    scores = sorted(((subjects.score(gist, subject), subject) for subject in subjects.examples), reverse=True)
    (best, name), (second, _) = scores[:2]
    return name if name == found[0].member and best >= _SURE and best - second >= _SURE_LEAD else None


def who_goes_on(
    team: Team, speakers: Sequence[str], message: str, embed: Embed | None, without: Collection[str]
) -> str:
    """Who takes a follow-up: the last of `speakers`, unless another is nearer in subject, or an outsider far so."""
    subjects, last = _subjects_of(team, embed), speakers[-1]
    scores = {id_: subjects.score(message, id_) for id_ in team.members if id_ != team.host and id_ not in without}
    to_beat = subjects.score(message, last)
    nearer = [
        id_
        for id_, score in scores.items()
        if score >= max(_RELATED, to_beat + (_SURE_LEAD if id_ in speakers else _OUTSIDERS_LEAD))
    ]
    return max(nearer, key=scores.__getitem__, default=last)


def _subjects_of(team: Team, embed: Embed | None, without: Collection[str] = ()) -> _Subjects:
    return _Subjects(examples_of(team, without), embed)


def examples_of(team: Team, without: Collection[str] = ()) -> dict[str, Sequence[str]]:
    members = [member for member in team.members.values() if member.id not in without]
    examples = {member.id: (member.description, *member.examples) for member in members}
    return {**examples, FOLLOW_UP: _FOLLOW_UPS, OFF_TOPIC: team.off_topic}


def first_waiting(matches: list[Match], talk: Conversation, allowed: list[str], task_tokens: int) -> Decision | None:
    """The decision for the first match who may speak and has not."""
    waiting = [match for match in matches if match.member in allowed and match.member not in talk.called]
    if not waiting:
        return None
    return Decision(waiting[0].member, clip(waiting[0].part, task_tokens), len(waiting) == 1, waiting[0].why)


def why_chosen(team: Team, member: str) -> str:
    if member == team.host:
        return "This is a greeting, thanks or a question about the team."
    return f"Closest subject: {team.members[member].description}"


def _is_follow_up(text: str, clauses: Sequence[_Clause]) -> bool:
    """Whether the text is shaped like one: very short, pointing back, or an answer about oneself."""
    answers = not any(clause.asks for clause in clauses) and _ANSWERS.match(text)
    return bool(len(text.split()) <= 2 or _leans_back(text) or answers)


def _leans_back(text: str) -> bool:
    return bool(_SUPPOSES.match(text) or _GOES_ON.match(text) or _POINTS_BACK.search(text))


def _clauses(sentence: str) -> list[_Clause]:
    breaks = [found for found in _BREAK.finditer(sentence) if not _UNFINISHED.search(sentence[: found.start()])]
    breaks = breaks[1 - _MOST_CLAUSES :]
    starts = [(0, ""), *((found.end(), found[0]) for found in breaks)]
    ends = [*(found.start() for found in breaks), len(sentence)]
    clauses: list[_Clause] = []
    for (start, joint), end in zip(starts, ends, strict=True):
        text = sentence[start:end]
        asks = bool(_ASKS.match(text))
        listed = bool(clauses) and not asks and not _STATES.match(text)
        clauses.append(_Clause(joint, text, clauses[-1].asks if listed else asks, listed))
    return clauses


def _part(member: str, clauses: list[_Clause], owners: list[list[str]], subjects: _Subjects) -> str:
    """The message without the other members' clauses, but with the lead-in and goal that those carried."""
    kept: list[str] = []
    sentence = lead_in = own = ""
    for index, (clause, ids) in enumerate(zip(clauses, owners, strict=True)):
        text = clause.text.rstrip(".!?")
        if not ids or member in ids:
            joint = ", " if lead_in else clause.joint
            sentence += (joint if sentence else "") + (lead_in if clause.listed else "") + text
            lead_in, own = "", text if ids else own
        else:
            keyword = subjects.keyword(text, ids[0])
            if not clause.listed:
                lead_in = text[: max((found.end() for found in _LEAD_IN.finditer(text[:keyword])), default=0)]
            goal = _GOAL.search(text, 0 if clause.listed else keyword)
            if goal and own and not re.search(" (to|for) ", own):
                sentence, own = sentence + goal[0], ""
        if index + 1 == len(clauses) or not clauses[index + 1].joint:
            if sentence:
                kept.append(sentence[0].upper() + sentence[1:] + clause.text[len(text) :])
            sentence = lead_in = own = ""
    return " ".join(kept)


def _overlap(text: str, examples: Sequence[str]) -> float:
    """Stands in for `closeness` where there is no model: words in common, mainly as a share of the text's."""
    words = _stems(text)
    shares = (
        len(words & other) / (len(words) ** 0.75 * len(other) ** 0.25)
        for other in map(_stems, examples)
        if words & other
    )
    return max(shares, default=0.0)


def _stems(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    telling = [word for word in words if not _FILLER.fullmatch(word)] or words
    return {re.sub(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", word) for word in telling}
