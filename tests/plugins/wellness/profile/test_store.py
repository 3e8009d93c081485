from datetime import date, timedelta

from coach.plugins.wellness.journal.entries import Entry
from coach.plugins.wellness.profile.model import Profile
from coach.plugins.wellness.store import HealthStore


async def weigh(store, kg, ago=0):
    return await HealthStore(store).journal.add(
        "ann", [Entry(kind="weight", date=date.today() - timedelta(ago), weight_kg=kg)]
    )


async def state(store, **facts):
    await HealthStore(store).profiles.change("ann", lambda profile: profile.changed(**facts))


async def weight(store, user="ann"):
    return (await HealthStore(store).profiles.of(user))[0].weight_kg


async def test_the_weight_is_the_newer_of_what_was_stated_and_the_last_weigh_in(store):
    await state(store, weight_kg=92)
    await weigh(store, 95, ago=3)
    assert await weight(store) == 92
    logged = await weigh(store, 90)
    await state(store, age=40)
    assert (await weight(store), await weight(store, "bob")) == (90, None)
    await HealthStore(store).journal.remove("ann", logged)
    assert await weight(store) == 92
    await weigh(store, 90)
    await state(store, weight_kg=89)
    assert await weight(store) == 89


async def test_only_a_recent_weigh_in_fills_an_empty_profile_and_erasing_holds(store):
    await weigh(store, 70, ago=400)
    assert await weight(store) is None
    await weigh(store, 80, ago=20)
    assert await weight(store) == 80
    await HealthStore(store).profiles.change("ann", lambda _: Profile())
    assert await weight(store) is None


async def test_the_latest_records_come_a_page_at_a_time(store):
    ids = [(await weigh(store, 80, ago))[0] for ago in (1, 3, 0, 2)]
    assert list(await HealthStore(store).journal.latest("ann", 2, skip=1)) == [ids[3], ids[0]]
    assert list(await HealthStore(store).journal.latest("ann", 1, last=date.today() - timedelta(3))) == [ids[1]]
    assert [await HealthStore(store).journal.count(user) for user in ("ann", "bob")] == [4, 0]
