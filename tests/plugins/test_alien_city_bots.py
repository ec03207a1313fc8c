import pyramidkit as pk


def test_it_saves_its_caps_while_the_city_is_young():
    match = pk.new_match("alien-city", seed=1)
    driver = pk.Driver(match, {seat: pk.new_bot(seed=seat, iterations=1) for seat in (0, 1)})
    while len(match.table.supply[1]) > 12:
        driver.step()
    assert match.table.unclaimed()
    assert [len(caps) for caps in match.table.caps] == [3, 3]
