"""A round that is put together in chat. Until it is released, only organisers see it."""

import re
from dataclasses import replace
from itertools import count

from bot.core.calendar import loading, schedule
from bot.core.content import ProvedContest
from bot.core.errors import RefusedError
from bot.core.record import contests, lookup, writes
from bot.core.record.contests import Contest, Origin
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db


def begin(db: Db, visit: Visit, heading: ProvedContest) -> Contest:
    """Its id is made from its title."""
    if (heading.closes or 0) <= max(heading.opens or 0, visit.now):
        raise RefusedError("The close must be after the opening, and in the future.")
    guild, stem = visit.server, "-".join(re.findall(r"\w+", heading.title.lower()))
    stem = stem[:24].rstrip("-") or "round"
    slugs = (stem + f"-{n}" * (n > 1) for n in count(1))
    slug = next(slug for slug in slugs if not contests.with_slug(db, guild, slug))
    return loading.load(
        db, guild, replace(heading, slug=slug), visit.now, origin=Origin.DRAFT
    ).contest


def release(db: Db, visit: Visit, which: int) -> None:
    """If its opening has gone by, it opens now."""
    contest = lookup.contest_for(db, visit, which)
    if contest.origin is not Origin.DRAFT:
        raise RefusedError(f"{contest.slug} is ready already.")
    if not contests.puzzles_of(db, contest):
        raise RefusedError(f"{contest.slug} has no puzzles. Add one first.")
    if contest.opens < visit.now:
        if contest.closes < visit.now + contest.terms.limit:
            raise RefusedError(f"{contest.slug} would close too soon. Give it new dates first.")
        schedule.reschedule(db, visit, contest.slug, visit.now, contest.closes)
    writes.release(db, contest)
