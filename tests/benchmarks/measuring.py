"""Ours and a peer take turns, in short rounds of CPU time, and the median ratio is reported."""

from statistics import median


def heading(ours="ours", peer="peer"):
    print(f"\n{'':<52} {ours:>9} {peer:>9} {'ratio':>7}")


def report(title, rounds):
    """Prints one row for some pairs of figures, with the middle half of their ratios."""
    ratios = sorted(mine / theirs for mine, theirs in rounds)
    mine, theirs = (median(each) for each in zip(*rounds, strict=True))
    spread = f"({ratios[len(ratios) // 4]:.2f} to {ratios[-1 - len(ratios) // 4]:.2f})"
    print(f"{title:<52} {mine:>9,.0f} {theirs:>9,.0f} {median(ratios):>6.2f}x {spread}", flush=True)
    return median(ratios)


def compare(title, ours, peer, rounds):
    ours(), peer()  # to fill whatever tables each of them keeps
    return report(title, [(ours(), peer()) for _ in range(rounds)])
