"""Brief ways to set a board up, play on it and look at it."""


def taps(played):
    """What a player taps to make each legal action."""
    (seat,) = played.match.active_seats
    return {choice.text: choice.picks for choice in played.match.view(seat).scene().choices}


def choices_before_each(played, *actions):
    """Plays the actions, and gives how many were legal before each."""
    counts = []
    for action in actions:
        counts.append(len(played.legal()))
        played.play(action)
    return counts


def board(text):
    """A position from words like ``a1=R3+B1 b2=G2``, with stacks from the bottom up."""
    return {at: stack.split("+") for at, stack in (each.split("=") for each in text.split())}


def stacks(played):
    """The board in those words."""
    data = played.table.board
    return {f"{at}={'+'.join(map(str, data.stack(at)))}" for at in data}
